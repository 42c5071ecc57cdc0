//! Update rules and schedules.

use rand::SeedableRng;
use rl_core::{
    ActionSet, Bootstrap, Chooser, DoubleQ, Next, QLearning, QTable, Random, Rates, Sarsa,
    Schedule, Transition, UpdateRule,
};

use crate::cliff::{self, COLUMNS, GOAL, Walk};

#[test]
fn q_learning_walks_the_edge_and_sarsa_keeps_away() {
    let steps_on_the_edge =
        |walk: &Walk| walk.path.iter().filter(|&square| square / COLUMNS == 1).count();
    for seed in 0..5 {
        let (bold, careful) = (cliff::learn(QLearning::default(), seed), cliff::learn(Sarsa, seed));
        assert_eq!((bold.path.len(), steps_on_the_edge(&bold)), (COLUMNS + 1, COLUMNS));
        assert_eq!(careful.path.last(), Some(&GOAL));
        assert!(careful.path.len() > bold.path.len() && steps_on_the_edge(&careful) < COLUMNS / 2);
        assert!(careful.mean_reward > bold.mean_reward + 10.0);
    }
}

/// Q(0, 0) after one step from 0 with reward 0, α 1 and γ 1: the value that the rule looks ahead to.
/// Action 0 is closed in the next state, and the agent has chosen action 3.
fn future<const N: usize>(mut rule: impl UpdateRule<N>, next: [[f64; 4]; N], seed: u64) -> f64 {
    let mut q = QTable::<N>::zeros(2, 4).unwrap();
    for (which, values) in next.into_iter().enumerate() {
        (0..4).for_each(|action| q.set_estimate(which, 1, action, values[action]));
    }
    let open = ActionSet::of(4, 1..4);
    let next = Some(Next { state: 1, action: 3, open: &open });
    let rates = Rates { alpha: 1.0, gamma: 1.0, epsilon: 0.0 };
    let step = Transition { state: 0, action: 0, reward: 0.0, next, rates };
    rule.update(&mut q, &step, &mut Random::seed_from_u64(seed));
    q.get(0, 0)
}

#[test]
fn each_rule_looks_ahead_to_its_own_value() {
    let (a, b) = ([9.0, 7.0, 3.0, 1.0], [2.0, 4.0, 6.0, 5.0]);
    assert_eq!(future(QLearning { bootstrap: Bootstrap::All }, [a], 0), 9.0);
    assert_eq!(future(QLearning { bootstrap: Bootstrap::Open }, [a], 0), 7.0);
    assert_eq!(future(Sarsa, [a], 0), 1.0);

    let by_coin = |bootstrap, chooser| {
        let rule = DoubleQ { bootstrap, chooser };
        let mut futures: Vec<f64> = (0..20).map(|seed| future(rule, [a, b], seed)).collect();
        futures.sort_by(f64::total_cmp);
        futures.dedup();
        futures
    };
    assert_eq!(by_coin(Bootstrap::All, Chooser::Other), [6.0, 9.0]);
    assert_eq!(by_coin(Bootstrap::Open, Chooser::Other), [6.0, 7.0]);
    assert_eq!(by_coin(Bootstrap::All, Chooser::Own), [2.0, 3.0]);
    assert_eq!(by_coin(Bootstrap::Open, Chooser::Own), [3.0, 4.0]);
}

#[test]
fn schedules_follow_their_formulas() {
    let expected = [
        [1.0, 0.9001, 0.9, 0.5, 0.0001],
        [1.0, 0.368_063, 0.367_695, 0.006_721, 0.000_045],
        [1.0, 0.999_999, 0.999_999, 0.984_375, 0.000_6],
        [0.9, 0.9, 0.8, 0.4, 0.0],
    ];
    for (schedule, expected) in Schedule::ALL.into_iter().zip(expected) {
        for (episode, expected) in [0, 999, 1000, 5000, 9999].into_iter().zip(expected) {
            let epsilon = schedule.epsilon(episode, 10_000);
            assert!((epsilon - expected).abs() < 1e-6, "{schedule:?} at {episode}: {epsilon}");
        }
    }
}
