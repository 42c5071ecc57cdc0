//! Q-learning finds the shortest way, along the edge of a cliff, and falls off while it explores.
//! Sarsa learns the value of what it really does, and keeps away.

mod cliff;

use cliff::{COLUMNS, GOAL, ROWS, START, Walk};
use rl_core::{QLearning, Sarsa};

fn main() {
    show("Q-learning", &cliff::learn(QLearning::default(), 0));
    show("Sarsa", &cliff::learn(Sarsa, 0));
}

fn show(name: &str, Walk { path, mean_reward }: &Walk) {
    println!("{name}: {} steps, and {mean_reward:.1} an episode while exploring", path.len());
    let mark = |square| match square {
        START => " S",
        GOAL => " G",
        _ if square < GOAL => " #",
        _ if path.contains(&square) => " o",
        _ => " .",
    };
    for row in (0..ROWS).rev() {
        println!("{}", (row * COLUMNS..(row + 1) * COLUMNS).map(mark).collect::<String>());
    }
}
