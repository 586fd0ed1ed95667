//! Columns whose names differ only in their numbers, such as `c0` to `c15` or `r0c0` to `r3c3`.

use std::collections::BTreeMap;

/// Fewer numbered names than a 2×2 board has may be a title's.
const FEWEST_CELLS: usize = 4;
/// The stem of names such as `a` or `b2`, whose letter counts as a number.
const LETTER: &str = "A";

pub(super) struct Series {
    /// In the order of their numbers, of which none is missing or repeated.
    pub columns: Vec<usize>,
    /// The names are mere numbers or letters, as the columns of a grid may have too.
    pub is_bare: bool,
    pub may_be_transposed: bool,
}

/// The numbers in a name, and its column.
type Member = (Vec<u32>, usize);

/// Every series among `names`.
pub(super) fn of(names: &[String]) -> Vec<Series> {
    let mut groups = BTreeMap::<_, Vec<Member>>::new();
    for (column, name) in names.iter().enumerate() {
        let name = name.to_lowercase();
        let digits = name.split(|letter: char| !letter.is_ascii_digit());
        let numbers = Vec::from_iter(digits.filter_map(|digits| digits.parse().ok()));
        let stem = name.replace(|letter: char| letter.is_ascii_digit(), "");
        let mut add = |stem, numbers: Vec<u32>| {
            let group = groups.entry((stem, numbers.len())).or_default();
            group.push((numbers, column));
        };
        if let [letter @ b'a'..=b'z'] = *stem.as_bytes() {
            add(LETTER.into(), [&[letter.into()], &numbers[..]].concat());
        }
        if !numbers.is_empty() {
            add(stem, numbers);
        }
    }
    let series = |((stem, _), members): ((String, _), _)| Series::new(&stem, members);
    groups.into_iter().filter_map(series).collect()
}

impl Series {
    fn new(stem: &str, mut members: Vec<Member>) -> Option<Self> {
        let is_lettered = stem == LETTER;
        let is_named = !stem.is_empty() && !is_lettered;
        // The 2048 in `board2048_7` tells no cell from another.
        for axis in (0..members[0].0.len()).rev().filter(|_| is_named) {
            if extent(&members, axis) == 1 {
                for (numbers, _) in &mut members {
                    numbers.remove(axis);
                }
            }
        }
        // `c00` to `c33` have a digit for the row and one for the column.
        if is_named && members[0].0.len() == 1 && !is_complete(&members) {
            for (numbers, _) in &mut members {
                *numbers = vec![numbers[0] / 10, numbers[0] % 10];
            }
        }
        if members.len() < FEWEST_CELLS || !is_complete(&members) {
            return None;
        }
        let is_bare = stem.is_empty() || is_lettered && members[0].0.len() == 1;
        let mut may_be_transposed = false;
        if members[0].0.len() == 2 {
            let runs_first = members.is_sorted_by_key(|(numbers, _)| (numbers[1], numbers[0]));
            let letters = stem.replace(|letter: char| !letter.is_alphabetic(), "");
            let ends = |ends: &[&str]| ends.iter().any(|end| letters.ends_with(end));
            let names_row_first = ends(&["rc", "rowcol", "rowcolumn"]);
            // A letter or an `x` is the column to some people and the row to others, so there the
            // order of the file decides.
            if ends(&["cr", "colrow", "columnrow"]) || runs_first && (is_lettered || ends(&["xy"]))
            {
                members
                    .iter_mut()
                    .for_each(|(numbers, _)| numbers.reverse());
            } else {
                may_be_transposed = runs_first && !names_row_first;
            }
        }
        members.sort();
        Some(Self {
            columns: members.into_iter().map(|(_, column)| column).collect(),
            is_bare,
            may_be_transposed,
        })
    }
}

/// How many numbers lie from the lowest on `axis` to the highest.
fn extent(members: &[Member], axis: usize) -> u64 {
    let numbers = members.iter().map(|(numbers, _)| u64::from(numbers[axis]));
    numbers.clone().max().unwrap_or(0) + 1 - numbers.min().unwrap_or(0)
}

/// Whether the numbers fill a line or a square, each place once.
fn is_complete(members: &[Member]) -> bool {
    let places = match members[0].0.len() {
        0 => 1,
        1 => extent(members, 0),
        2 if extent(members, 0) == extent(members, 1) => extent(members, 0).saturating_pow(2),
        _ => 0,
    };
    let mut distinct = Vec::from_iter(members.iter().map(|(numbers, _)| numbers));
    distinct.sort();
    distinct.dedup();
    places == members.len() as u64 && distinct.len() == members.len()
}
