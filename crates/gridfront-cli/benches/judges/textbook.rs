//! The yardsticks: a queue search over a padded byte grid, and merely reading the input.

use std::io::{self, Read};

pub fn read_only() {
    let mut buffer = vec![0; 1 << 16];
    while io::stdin().read(&mut buffer).expect("an input") > 0 {}
}

struct Input<'a>(std::str::SplitAsciiWhitespace<'a>);

impl Input<'_> {
    fn number(&mut self) -> usize {
        self.0.next().and_then(|word| word.parse().ok()).expect("a number")
    }

    /// The rows, inside a border of zeros.
    fn grid(&mut self, rows: usize, cols: usize) -> Vec<u8> {
        let mut grid = vec![0; (rows + 2) * (cols + 2)];
        for (row, text) in (1..=rows).zip(&mut self.0) {
            grid[row * (cols + 2) + 1..][..cols].copy_from_slice(text.as_bytes());
        }
        grid
    }
}

fn find(grid: &[u8], wanted: impl Fn(u8) -> bool) -> Vec<usize> {
    (0..grid.len()).filter(|&at| wanted(grid[at])).collect()
}

pub fn solve(problem: &str) {
    let text = io::read_to_string(io::stdin()).expect("an input");
    let mut input = Input(text.split_ascii_whitespace());
    if problem == "swan" {
        let (rows, cols) = (input.number(), input.number());
        return println!("{}", swan(input.grid(rows, cols), cols + 2));
    }
    for _ in 0..input.number() {
        let (cols, rows) = (input.number(), input.number());
        println!(
            "{}",
            fire(input.grid(rows, cols), cols + 2)
                .map_or("IMPOSSIBLE".to_owned(), |time| time.to_string())
        );
    }
}

/// One queue for both, with the fire ahead of the traveller in it.
fn fire(mut grid: Vec<u8>, width: usize) -> Option<usize> {
    let mut queue = find(&grid, |cell| cell == b'*');
    queue.extend(find(&grid, |cell| cell == b'@'));
    let (mut head, mut time) = (0, 0);
    while head < queue.len() {
        time += 1;
        for at in std::mem::replace(&mut head, queue.len())..queue.len() {
            let (from, who) = (queue[at], grid[queue[at]]);
            for to in [from - width, from + width, from - 1, from + 1] {
                if grid[to] == b'.' {
                    grid[to] = who;
                    queue.push(to);
                } else if grid[to] == 0 && who == b'@' {
                    return Some(time);
                }
            }
        }
    }
    None
}

/// The swan's search and the thaw each go on from where they stopped the day before.
fn swan(mut grid: Vec<u8>, width: usize) -> usize {
    let (swans, mut shore) =
        (find(&grid, |cell| cell == b'L'), find(&grid, |cell| cell == b'.' || cell == b'L'));
    let (mut seen, mut swimming) = (vec![false; grid.len()], vec![swans[0]]);
    for day in 0.. {
        let (mut head, mut blocked, mut melted) = (0, Vec::new(), Vec::new());
        while let Some(&from) = swimming.get(head) {
            head += 1;
            for to in [from - width, from + width, from - 1, from + 1] {
                if to == swans[1] {
                    return day;
                } else if grid[to] != 0 && !std::mem::replace(&mut seen[to], true) {
                    if grid[to] == b'X' { &mut blocked } else { &mut swimming }.push(to);
                }
            }
        }
        for from in shore {
            for to in [from - width, from + width, from - 1, from + 1] {
                if grid[to] == b'X' {
                    grid[to] = b'.';
                    melted.push(to);
                }
            }
        }
        (swimming, shore) = (blocked, melted);
    }
    unreachable!("all ice melts in the end")
}
