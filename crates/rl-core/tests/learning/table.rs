//! Every query of the table, against a plain loop over its values.

use rand::{RngExt, SeedableRng};
use rl_core::{ActionSet, MAX_ACTIONS, MAX_CELLS, QTable, Random};

/// Values that tie, differ in their last bit, or lie outside what an `f32` can hold.
fn awkward(random: &mut Random) -> f64 {
    let sizes = [0.0, 5e-324, 1e-60, 1e-40, 1.0, 1.5, 3.4e38, 1e39, 1e300];
    let size: f64 = match sizes.get(random.random_range(0..12)) {
        Some(&size) => f64::from_bits(f64::to_bits(size) + random.random_range(0..2)),
        None => random.random(),
    };
    if random.random_bool(0.6) { -size } else { size }
}

fn earliest_best(
    actions: impl Iterator<Item = usize>,
    value: impl Fn(usize) -> f64,
) -> Option<(usize, f64)> {
    actions
        .map(|action| (action, value(action)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

fn answers_as_a_plain_loop<const N: usize>(actions: usize) {
    let mut random = Random::seed_from_u64(actions as u64);
    let mut q = QTable::<N>::zeros(2, actions).unwrap();
    let mut plain = vec![vec![[0.0; N]; actions]; 2];
    for _ in 0..400 {
        let (state, which) = (random.random_range(0..2), random.random_range(0..N));
        let changed =
            (0..=actions / 50).map(|_| random.random_range(0..actions)).collect::<Vec<_>>();
        let peak = random.random_bool(0.3).then(|| q.peak(which, state).0);
        for action in changed.into_iter().chain(peak) {
            plain[state][action][which] = awkward(&mut random);
            q.set_estimate(which, state, action, plain[state][action][which]);
        }
        let share = [0.02, 0.3, 1.0][random.random_range(0..3)];
        let members: Vec<usize> = (0..actions).filter(|_| random.random_bool(share)).collect();
        let open = ActionSet::of(actions, members.iter().rev().copied());

        let row = &plain[state];
        let best = earliest_best(members.iter().copied(), |action| row[action].iter().sum());
        assert_eq!(q.best_among(state, &open).zip(q.max_among(state, &open)), best);
        let rating = |action: usize| row[action][which];
        assert_eq!(Some(q.peak(which, state)), earliest_best(0..actions, rating));
        assert_eq!(q.peak_among(which, state, &open), earliest_best(members.into_iter(), rating));
    }
}

#[test]
fn maxima_are_exact_at_any_size() {
    for actions in [1, 2, 15, 16, 17, 33, 64, 100, 257, 1025] {
        answers_as_a_plain_loop::<1>(actions);
        answers_as_a_plain_loop::<2>(actions);
    }
}

#[test]
fn a_nan_never_opens_a_closed_action() {
    for nan in [f64::NAN, -f64::NAN] {
        let q =
            QTable::from_fn(1, 40, |_, action| if action % 3 == 0 { nan } else { -1.0 }).unwrap();
        for members in [vec![3], vec![3, 39], vec![4, 6, 20]] {
            let best = q.best_among(0, &ActionSet::of(40, members.clone())).unwrap();
            assert!(members.contains(&best));
        }
    }
}

#[test]
fn an_empty_or_oversized_table_is_refused() {
    for (states, actions) in [(0, 4), (4, 0), (MAX_CELLS, 2), (1, MAX_ACTIONS + 1), (usize::MAX, 3)]
    {
        assert!(QTable::<1>::zeros(states, actions).is_err());
    }
}

#[test]
fn a_set_fills_a_gap_with_its_last_member() {
    let mut set = ActionSet::of(20, [3, 17, 5, 9, 3]);
    set.remove(17);
    set.remove(17);
    assert_eq!(set.iter().collect::<Vec<_>>(), [3, 9, 5]);
    assert!(set.contains(9) && !set.contains(17));
}
