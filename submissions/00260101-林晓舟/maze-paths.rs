use std::io::Read;

fn dfs(x: usize, y: usize, goal: (usize, usize), free: &mut [[bool; 7]; 7]) -> u32 {
    if !free[x][y] {
        return 0;
    }
    if (x, y) == goal {
        return 1;
    }
    free[x][y] = false;
    let sum = dfs(x + 1, y, goal, free)
        + dfs(x - 1, y, goal, free)
        + dfs(x, y + 1, goal, free)
        + dfs(x, y - 1, goal, free);
    free[x][y] = true;
    sum
}

fn main() {
    let mut s = String::new();
    std::io::stdin().read_to_string(&mut s).unwrap();
    let v: Vec<usize> = s.split_whitespace().map(|t| t.parse().unwrap()).collect();
    // 外面留一圈墙，就不用判断越界了
    let mut free = [[false; 7]; 7];
    for row in free.iter_mut().skip(1).take(v[0]) {
        row[1..=v[1]].fill(true);
    }
    for p in v[7..].chunks(2) {
        free[p[0]][p[1]] = false;
    }
    println!("{}", dfs(v[3], v[4], (v[5], v[6]), &mut free));
}
