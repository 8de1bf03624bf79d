use std::io::Read;

fn main() {
    let mut s = String::new();
    std::io::stdin().read_to_string(&mut s).unwrap();
    let mut it = s.split_whitespace();
    let t: usize = it.next().unwrap().parse().unwrap();
    let mut out = String::new();
    for _ in 0..t {
        let n: usize = it.next().unwrap().parse().unwrap();
        let mut last = 0;
        for i in 0..n {
            let d = it.next().unwrap();
            let now = "NESW".find(d).unwrap();
            if i == 0 {
                out += &format!("{} {}\n", 2 * n - 1, d);
            } else if (last + 1) % 4 == now {
                out += "R\n";
            } else {
                out += "L\n";
            }
            out += &format!("Z {}\n", it.next().unwrap());
            last = now;
        }
    }
    print!("{}", out);
}
