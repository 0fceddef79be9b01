//! Values that every command's JSON gives alike.

pub(super) fn rounded(win_rate: f64) -> f64 {
    (win_rate * 1000.0).round() / 1000.0
}
