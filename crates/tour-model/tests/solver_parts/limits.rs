use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tour_model::{Limits, Progress, StopReason};

#[test]
fn a_target_is_a_ceiling_on_length_and_a_floor_on_prize() {
    let cases = [
        (Progress::Length(0.1 + 0.2), true),
        (Progress::Length(0.31), false),
        (Progress::Prize(0.31), true),
        (Progress::Prize(0.29), false),
        (Progress::Bound(0.3), false),
    ];
    for (progress, meets) in cases {
        let limits = Limits::default().with_target(0.3);
        limits.silenced().report(progress);
        assert!(!limits.is_reached());
        limits.share(0.5).report(progress);
        assert_eq!(limits.stop_reason() == StopReason::Target, meets, "{progress:?}");
        assert!(!limits.renewed().is_reached());
    }
}

#[test]
fn phases_inherit_the_deadline_and_the_interrupt() {
    let (hour, flag) = (Duration::from_secs(3600), Arc::new(AtomicBool::new(false)));
    let limits = Limits::default().with_time_limit(hour).with_interrupt(Arc::clone(&flag));
    assert!(limits.share(0.25).remaining() <= Some(hour / 4));
    assert_eq!(limits.reserving(hour).stop_reason(), StopReason::TimeLimit);
    let phase = limits.counting_work();
    assert!(limits.fills_time() && !phase.fills_time() && phase.remaining().is_some());
    flag.store(true, Ordering::Relaxed);
    assert_eq!(phase.stop_reason(), StopReason::Interrupted);
}

#[test]
fn a_limit_past_the_end_of_time_is_none() {
    assert_eq!(Limits::default().with_time_limit(Duration::MAX).remaining(), None);
}
