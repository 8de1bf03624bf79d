//! Ordinary contest code must work in the sandbox, on the oldest Landlock too.

use crate::support::*;

/// Each program answers `1 2` with `3`.
fn all_pass(tool: &str, extension: &str, flags: &str, programs: &[&str]) {
    if !have(tool) {
        return;
    }
    let folder = Folder::sum();
    folder.write("problem.toml", "[limits]\ntime = '10s'");
    let names: Vec<String> = (0..programs.len()).map(|number| format!("p{number}.{extension}")).collect();
    for (name, source) in names.iter().zip(programs) {
        folder.write(name, source);
    }
    // The oldest goes first, so that the compiler runs under it as well.
    for abi in ["1", "99"] {
        let report = Said::by(
            folder
                .command(&format!("run --no-cache --format json {flags}"))
                .args(&names)
                .env("JUDGE_LANDLOCK_ABI", abi),
        )
        .json();
        assert_eq!(report["results"].as_array().unwrap().len(), programs.len(), "{report:#}");
        report["results"].as_array().unwrap().iter().for_each(|result| assert_verdict(result, "AC"));
    }
}

#[test]
fn c() {
    all_pass(
        "gcc",
        "c",
        "",
        &[
            "#include <stdio.h>\n#include <sys/mman.h>\n#include <sys/stat.h>\nint main() { struct stat s; fstat(0, &s); char *p = mmap(0, s.st_size, PROT_READ, MAP_PRIVATE, 0, 0), *q = mmap(0, s.st_size, PROT_READ, MAP_SHARED, 0, 0); printf(\"%d\", p[0] + q[2] - 96); }",
            "#include <stdio.h>\nint main() { int a, b; fscanf(fopen(\"/dev/stdin\", \"r\"), \"%d %d\", &a, &b); fprintf(fopen(\"/dev/stdout\", \"w\"), \"%d\", a + b); fputs(\"x\", fopen(\"/dev/stderr\", \"w\")); fputs(\"x\", fopen(\"/dev/null\", \"w\")); }",
            "#include <stdio.h>\n#include <stdlib.h>\nint main() { system(\"pause\"); system(\"cls\"); puts(\"3\"); }",
            "#include <stdio.h>\nint main() { fseek(stdin, 0, SEEK_END); long n = ftell(stdin); rewind(stdin); printf(\"%ld\", n - getchar() + '0'); }",
            "#include <math.h>\n#include <stdio.h>\n#include <time.h>\n#include <locale.h>\nint main() { time_t t = time(0); setlocale(LC_ALL, \"\"); printf(\"%.0f\", cbrt(27 + (clock() < 0) + !localtime(&t))); }",
            "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nvoid stop(int s) { puts(\"3\"); exit(0); }\nvoid pass(int s) { ualarm(9000, 0); }\nint main() { signal(SIGALRM, stop); signal(SIGUSR1, pass); raise(SIGUSR1); for (;;) pause(); }",
            "#include <stdio.h>\n#include <sys/resource.h>\nint main() { struct rlimit r; getrlimit(RLIMIT_STACK, &r); r.rlim_cur = r.rlim_max; printf(\"%d\", 3 + setrlimit(RLIMIT_STACK, &r) + !fopen(\"/proc/self/status\", \"r\") + !fopen(\"/dev/urandom\", \"r\")); }",
            "#include <stdlib.h>\nint less(int *a, int *b) { return *a - *b; }\nint quit() { return; }\nint main() { int a[] = {3, 1}, *none = 1; qsort(a, 2, 4, less); printf(\"%d\", a[1]); }",
            "#include <stdio.h>\nmain() {\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nchar s[9]; gets(s); printf(\"%d\", s[0] + s[2] - 96); }",
        ],
    );
}

#[test]
fn cpp() {
    all_pass(
        "g++",
        "cpp",
        "",
        &[
            "#pragma GCC optimize(\"O3\")\n#include <iostream>\n#include <chrono>\n#include <random>\nint main() { std::ios::sync_with_stdio(false); std::cin.tie(0); std::mt19937 r(std::random_device{}() ^ std::chrono::steady_clock::now().time_since_epoch().count()); __int128 x = r() % 1; int a, b; std::cin >> a >> b; try { throw a + b + (int)x; } catch (int s) { std::cout << s << std::endl; } }",
            "#include <cstdio>\n#include <thread>\nint deep(int n) { volatile int x = 0; return n ? deep(n - 1) + x : 3; }\nint main() { std::thread([] { printf(\"%d\", deep(1000000) + !std::thread::hardware_concurrency()); }).join(); }",
        ],
    );
}

#[test]
fn rust() {
    all_pass(
        "rustc",
        "rs",
        "",
        &[
            "use std::{collections::HashMap, fs::File, io::*, os::fd::FromRawFd};\nfn main() { std::thread::Builder::new().stack_size(1 << 30).spawn(|| { let text = std::fs::read_to_string(\"/dev/stdin\").unwrap(); let seen: HashMap<i32, ()> = text.split_whitespace().map(|word| (word.parse().unwrap(), ())).collect(); std::thread::available_parallelism().unwrap(); writeln!(unsafe { File::from_raw_fd(1) }, \"{}\", seen.keys().sum::<i32>()).unwrap(); }).unwrap().join().unwrap(); }",
        ],
    );
}

const PYTHON: [&str; 7] = [
    "print(sum(map(int, open(0).read().split())))",
    "import io, os\nos.write(1, b'%d' % sum(map(int, io.BytesIO(os.read(0, os.fstat(0).st_size)).readline().split())))",
    "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 27)\ndef deep(n): return deep(n - 1) if n else 3\nthreading.Thread(target=lambda: print(deep(50000))).start()",
    "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)\nprint(3)",
    "import array, bisect, collections, dataclasses, datetime, decimal, fractions, functools, hashlib, heapq, itertools, json, math, random, re, statistics, string, typing\nrandom.seed()\ndatetime.datetime.now()\nprint(len(str(10**5000)) - 4998)\nexit()",
    "import os, mmap\nos.system('pause')\nprint(sum(map(int, mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline().split())))",
    "import fileinput\nif __name__ == '__main__':\n    print(sum(int(x) for line in fileinput.input() for x in line.split()))",
];

#[test]
fn python() {
    all_pass("python3", "py", "", &PYTHON);
}

#[test]
fn pypy() {
    all_pass("pypy3", "py", "--language pypy", &PYTHON);
}

#[test]
fn java() {
    all_pass(
        "javac",
        "java",
        "",
        &[
            "import java.io.*; import java.util.stream.*;\npublic class Solution implements Runnable { public static void main(String[] a) { new Thread(null, new Solution(), \"big\", 1 << 28).start(); }\n public void run() { try { StreamTokenizer in = new StreamTokenizer(new BufferedReader(new FileReader(\"/dev/stdin\"))); in.nextToken(); int a = (int) in.nval; in.nextToken(); PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); out.printf(\"%d%n\", IntStream.of(a, (int) in.nval).parallel().sum()); out.close(); } catch (IOException e) { throw new Error(e); } } }",
            "import java.math.*; import java.time.*;\nclass Helper {}\nclass Main { public static void main(String[] a) throws Exception { new java.security.SecureRandom().nextInt(); LocalDate.now(); String[] w = new String(System.in.readAllBytes()).trim().split(\"\\\\s+\"); System.out.println(new BigInteger(w[0]).add(new BigInteger(w[1]))); System.exit(0); } }",
        ],
    );
}

#[test]
fn javascript() {
    all_pass(
        "node",
        "js",
        "",
        &[
            "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(' ').map(BigInt); console.log(String(a + b))",
            "require('readline').createInterface({ input: process.stdin }).on('line', line => console.log(eval(line.replace(' ', '+'))))",
            "let text = ''; process.stdin.on('data', more => text += more).on('end', () => { process.stdout.write(`${+text[0] + +text[2]}`); process.exit(0); })",
            "import { readFileSync } from 'fs';\nconsole.log(readFileSync(0).length - 1)",
            "const { Worker, isMainThread } = require('worker_threads'); if (isMainThread) new Worker(__filename, { resourceLimits: { stackSizeMb: 64 } }); else console.log(3)",
        ],
    );
}
