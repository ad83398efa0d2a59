//! Stone Game by its rules alone: every game is played out, and both players' stones are counted.

/// The stones of the player to move and of the other, when each gets as many as they can.
pub fn play(piles: &[i64]) -> (i64, i64) {
    let moves = [piles.split_first(), piles.split_last()];
    let outcomes = moves.into_iter().flatten().map(|(taken, rest)| {
        let (theirs, mine) = play(rest);
        (mine + taken, theirs)
    });
    outcomes.max().unwrap_or((0, 0))
}
