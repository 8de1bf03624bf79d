use std::collections::VecDeque;
use std::io::Read;

fn main() {
    let mut s = String::new();
    std::io::stdin().read_to_string(&mut s).unwrap();
    let v: Vec<usize> = s.split_whitespace().map(|t| t.parse().unwrap()).collect();
    let len = v[1];
    // 一次瞬移拆成两个半步，dist[位置][半步数的奇偶]
    let mut dist = vec![[-1i32; 2]; len];
    dist[0][0] = 0;
    let mut q = VecDeque::from([(0, 0)]);
    while let Some((p, odd)) = q.pop_front() {
        for a in &v[2..] {
            let to = (p + a) % len;
            if dist[to][1 - odd] < 0 {
                dist[to][1 - odd] = dist[p][odd] + 1;
                q.push_back((to, 1 - odd));
            }
        }
    }
    let d = dist[len - 1][0];
    println!("{}", if d < 0 { -1 } else { d / 2 });
}
