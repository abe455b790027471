use proptest::prelude::*;
use tsr_reduce::cluster::{self, Error, Measure, PAIRWISE_LIMIT};
use tsr_reduce::{Row, Suite};

use crate::{naive, seeded, suites};

fn assert_naive(suite: &Suite, measure: Measure) {
    let merges = cluster::dendrogram(suite, measure).unwrap().merges;
    let expected = naive::merges(suite, measure);
    assert_eq!(merges.len(), expected.len());
    for (merge, expected) in merges.iter().zip(&expected) {
        assert_eq!((merge.left, merge.right), (expected.left, expected.right), "{measure:?}");
        assert!((merge.height - expected.height).abs() < 1e-9, "{merge:?} is not {expected:?}");
    }
}

fn assert_low_clusters_cut_the_tree(suite: &Suite, heights: &[f64]) {
    let tree = cluster::dendrogram(suite, Measure::Cosine).unwrap();
    let expected: Vec<_> = heights.iter().map(|&height| tree.labels(height)).collect();
    assert_eq!(cluster::low_clusters(suite, heights).unwrap(), expected);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_chain_merges_as_taking_the_closest_pair_does(suite in suites::with_ties()) {
        for measure in Measure::ALL {
            assert_naive(&suite, measure);
        }
    }

    #[test]
    fn levenshtein_is_the_edit_distance_and_equals_hamming(
        rows in [prop::collection::vec(0..40u32, 0..30), prop::collection::vec(0..40u32, 0..30)],
    ) {
        let suite = suites::of_rows(rows.map(Row::from_iter));
        let [a, b] = [0, 1].map(|test| suite.tests[test].covers.iter().collect::<Vec<_>>());
        let height = |measure| cluster::dendrogram(&suite, measure).unwrap().root_height();
        prop_assert_eq!(height(Measure::Levenshtein), naive::distance(Measure::Levenshtein, &a, &b));
        prop_assert_eq!(height(Measure::Levenshtein), naive::distance(Measure::Hamming, &a, &b));
    }

    #[test]
    fn low_clusters_keep_the_order_of_ties(suite in suites::with_ties(), height in 0..=10u32) {
        assert_low_clusters_cut_the_tree(&suite, &[0.0, f64::from(height) / 10.0]);
    }
}

#[test]
fn rare_and_common_columns_count_alike() {
    let suite = suites::with_families(1, 110, 12);
    for measure in [Measure::Cosine, Measure::Jaccard, Measure::Hamming, Measure::Kernel] {
        assert_naive(&suite, measure);
    }
}

#[test]
fn low_clusters_are_cuts_of_the_whole_tree() {
    for (seed, core) in [(0, 0), (1, 12), (2, 60), (3, 60), (4, 400)] {
        let suite = suites::with_families(seed, 300, core);
        assert_low_clusters_cut_the_tree(&suite, &[0.1, 0.05, 0.02, 0.005]);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let suite = suites::with_families(0, 300, 60);
    let with_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let trees = Measure::ALL.map(|measure| cluster::dendrogram(&suite, measure).unwrap());
            (trees, cluster::low_clusters(&suite, &[0.1, 0.02]).unwrap())
        })
    };
    assert_eq!(with_threads(1), with_threads(3));
}

#[test]
fn chains_on_several_threads_build_the_tree_that_one_chain_builds() {
    let row = |test: u32| [test % 5, 10 + test % 101, 200 + test / 7, 1000 + test].into_iter();
    let suite = suites::of_rows((0..2100).map(|test| row(test).collect()));
    let with_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| cluster::dendrogram(&suite, Measure::Cosine).unwrap())
    };
    assert_eq!(with_threads(1), with_threads(3));
}

#[test]
fn sums_over_many_distant_tests_do_not_overflow() {
    let halves = [Row::from_iter(0..300), Row::from_iter(99_999_000..99_999_300)];
    let suite = suites::of_rows(halves.iter().cycle().take(20_000).cloned());
    assert_eq!(cluster::dendrogram(&suite, Measure::Hamming).unwrap().root_height(), 600.0);
}

#[test]
fn only_distinct_tests_count_towards_the_limit() {
    let distinct = PAIRWISE_LIMIT + 1;
    let rows = |kinds| (0..distinct).map(move |test| Row::from_iter([(test % kinds) as u32]));
    let (many, few) = (suites::of_rows(rows(distinct)), suites::of_rows(rows(3)));
    for measure in [Measure::Jaccard, Measure::Euclidean] {
        assert_eq!(
            cluster::dendrogram(&many, measure),
            Err(Error::TooManyTests { measure, distinct })
        );
        assert_eq!(cluster::dendrogram(&few, measure).unwrap().merges.len(), distinct - 1);
    }
}
