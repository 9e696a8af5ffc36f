//! The search for a smallest set of items that has some effect.

use std::collections::HashMap;

/// A subset of `items` for which `holds` is true, and false once any one item is left out. `None`
/// if it does not hold even for all of them. It must be false for the empty set.
///
/// Each item of the answer takes about log2(n) + 1 calls. No subset is asked about twice, subsets
/// keep the order of `items`, and the last one for which `holds` was true is the answer.
///
/// The search halves the length of a prefix: the chosen items with a short prefix of the others
/// have no effect, and with a longer prefix they have. When the two lengths differ by one, that
/// item made the difference, which an irrelevant item cannot do. If the chosen items have no effect
/// by themselves yet, the prefix holds a partner, which is found in the same way.
pub(crate) fn minimal_set<T: Clone, E>(
    items: &[T],
    mut holds: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Option<Vec<T>>, E> {
    let pick = |indexes: &[usize]| indexes.iter().map(|&it| items[it].clone()).collect::<Vec<T>>();
    let mut answers = HashMap::from([((0, Vec::new()), false)]);
    let mut holds_for = |prefix: usize, chosen: &[usize]| {
        let indexes: Vec<usize> = (0..prefix).chain(chosen.iter().copied()).collect();
        // The items may be the lines of a large file, so a prefix is remembered by its length.
        let unbroken = indexes.iter().enumerate().take_while(|&(place, &it)| place == it).count();
        let subset = (unbroken, indexes[unbroken..].to_vec());
        if let Some(&answer) = answers.get(&subset) {
            return Ok(answer);
        }
        let answer = holds(&pick(&indexes))?;
        answers.insert(subset, answer);
        Ok(answer)
    };

    let (mut chosen, mut long) = (Vec::new(), items.len());
    while !holds_for(0, &chosen)? {
        // The whole set is assumed to have the effect. That is tested only if no single item has it.
        if long == 0 || (!chosen.is_empty() && !holds_for(long, &chosen)?) {
            return Ok(None);
        }
        let mut short = 0;
        while long - short > 1 {
            let middle = short.midpoint(long);
            if holds_for(middle, &chosen)? { long = middle } else { short = middle }
        }
        chosen.insert(0, short);
        long = short;
    }

    // One item can undo another's effect, so an early choice may have become needless.
    let mut index = 0;
    while index < chosen.len() {
        let fewer = [&chosen[..index], &chosen[index + 1..]].concat();
        (chosen, index) = if holds_for(0, &fewer)? { (fewer, 0) } else { (chosen, index + 1) };
    }
    Ok(Some(pick(&chosen)))
}
