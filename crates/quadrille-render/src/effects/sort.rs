/// Shell's sort. The compositor's lists are short or nearly in order, and the standard sort would cost a web page
/// more than a kilobyte.
pub(super) fn sort(keys: &mut [u64]) {
    let mut gap = keys.len();
    while gap > 1 && !keys.is_sorted() {
        gap = (gap * 3 / 7).max(1);
        for next in gap..keys.len() {
            let (key, mut at) = (keys[next], next);
            while at >= gap && keys[at - gap] > key {
                (keys[at], at) = (keys[at - gap], at - gap);
            }
            keys[at] = key;
        }
    }
}

#[test]
fn it_agrees_with_the_standard_sort() {
    for len in 0..200 {
        let mut keys: Vec<_> =
            (0..len).map(|at: u64| (at + len).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58).collect();
        let mut expected = keys.clone();
        expected.sort_unstable();
        sort(&mut keys);
        assert_eq!(keys, expected);
    }
}
