//! Cuts a word where its script or its font changes.

use std::ops::Range;

use harfrust::Script;

use crate::Word;

/// The runs of clusters with one key among some bytes of a word, from left to right.
///
/// `key_of` is also given the key of the cluster before. A cluster with no key joins its neighbours.
pub(crate) fn split<Key: Copy + PartialEq>(
    word: &Word<'_>,
    part: Range<usize>,
    mut key_of: impl FnMut(&str, Option<Key>) -> Option<Key>,
) -> Vec<(Range<usize>, Option<Key>)> {
    let mut runs = Vec::new();
    let (mut run_start, mut run_key) = (part.start, None);
    let first = word.clusters.partition_point(|&start| (start as usize) < part.start);
    let clusters = word.clusters[first..].array_windows().map(|&[start, end]| start as usize..end as usize);
    for cluster in clusters.take_while(|cluster| cluster.end <= part.end) {
        let Some(key) = word.text.get(cluster.clone()).and_then(|text| key_of(text, run_key)) else {
            continue;
        };
        if run_key.is_some_and(|before| before != key) {
            runs.push((run_start..cluster.start, run_key));
            run_start = cluster.start;
        }
        run_key = Some(key);
    }
    runs.push((run_start..part.end, run_key));
    if word.is_backward {
        runs.reverse();
    }
    runs
}

/// The script of a cluster, or `None` for digits, punctuation and whatever else scripts share.
pub(crate) fn script_of(cluster: &str) -> Option<Script> {
    let mut scripts = cluster.chars().map(|character| harfrust::unicode::script(character.into()));
    let script =
        scripts.find(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))?;
    // They are one script to OpenType, and fonts kern between them.
    Some(if script == Script::KATAKANA { Script::HIRAGANA } else { script })
}
