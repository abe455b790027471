//! What a page shows. Savings and losses are percentages.

#[derive(Clone, Debug, Default)]
pub struct Page {
    /// The kind of page.
    pub title: &'static str,
    pub project: String,
    pub answer: Answer,
    pub charts: Vec<Bars>,
    pub comparison: Option<Comparison>,
    pub study: Option<Study>,
    pub projects: Vec<Project>,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub headline: String,
    pub summary: String,
    pub tiles: Vec<Tile>,
    /// The commands that adopt the suite, one on each line.
    pub adoption: Option<String>,
    pub next_step: Option<String>,
    /// Choices that were passed over narrowly, each with the setting that allows it.
    pub near_misses: Vec<(String, String)>,
    /// What needs the reader's attention.
    pub alerts: Vec<String>,
    /// How to read the figures.
    pub notes: Vec<String>,
    /// Pages nearby, each as its title and its relative path.
    pub links: Vec<(String, String)>,
}

/// A section of named amounts, in the order given.
#[derive(Clone, Debug, Default)]
pub struct Bars {
    pub title: String,
    pub note: String,
    /// What each of [`Bar::parts`] and the rest of [`Bar::whole`] are called, if there is a rest.
    pub legend: &'static [&'static str],
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, Default)]
pub struct Bar {
    pub name: String,
    /// A relative path.
    pub link: Option<String>,
    /// At most three.
    pub parts: Vec<f64>,
    pub whole: f64,
    pub figure: String,
    /// Lines beneath it.
    pub details: Vec<String>,
    pub alerts: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub label: &'static str,
    /// `None` if it was not measured.
    pub percent: Option<f64>,
    pub detail: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub tests_dropped: f64,
    pub time_saved: f64,
    pub coverage_lost: f64,
    pub faults_lost: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The chosen one first.
    pub scenarios: Vec<Scenario>,
    pub coverage_floor: f64,
    pub fault_floor: f64,
    pub entries: Vec<Entry>,
    /// The suites that were really run.
    pub timed: Option<Table>,
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub name: String,
    /// Its weights, in words.
    pub weights: String,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub family: Family,
    pub figures: Figures,
    /// One for each scenario.
    pub scores: Vec<Score>,
    /// Says that it breaks a floor, if it does.
    pub breach: Option<String>,
    /// Whether it is the recommended one.
    pub featured: bool,
    pub remark: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub mean: f64,
    /// Over repeated runs.
    pub deviation: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Refill,
    Cover,
    Cluster,
    Order,
    Outside,
}

/// The first column names the row.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    pub note: String,
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Default)]
pub struct Study {
    /// The best suite of each project.
    pub best: Table,
    pub pairing: Pairing,
    pub panels: Vec<Panel>,
    pub heat_maps: Vec<HeatMap>,
}

/// What is needed to set any two suites side by side.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Pairing {
    pub projects: Vec<String>,
    pub suites: Vec<String>,
    /// The two that are shown at first.
    pub chosen: [usize; 2],
    pub figures: Vec<PairedFigure>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct PairedFigure {
    pub title: &'static str,
    /// By suite and project.
    pub values: Vec<Vec<f64>>,
    /// Each distinct outcome of testing a pair, in words.
    pub findings: Vec<String>,
    /// For each suite and each earlier one, an index into `findings`.
    pub pairs: Vec<Vec<usize>>,
}

/// Methods that are compared with each other.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub title: String,
    pub note: String,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    pub title: String,
    pub samples: Vec<Sample>,
    pub findings: Vec<Finding>,
}

/// One method's values over the projects.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub name: String,
    /// The minimum, the lower quartile, the median, the upper quartile and the maximum.
    pub quartiles: [f64; 5],
    pub mean: f64,
    pub deviation: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub text: String,
    pub pairs: Option<Table>,
}

#[derive(Clone, Debug, Default)]
pub struct HeatMap {
    pub title: String,
    pub note: String,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Option<f64>>)>,
    /// Whether its values run from −1 to 1, and not from the least to the largest.
    pub signed: bool,
}

/// One reduced suite of a project, in detail.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub name: String,
    /// The strategy or tool that made the suite.
    pub suite: String,
    pub clusterings: Vec<Clustering>,
    /// `None` if no mutants were run.
    pub lost: Option<Vec<LostMutant>>,
    pub tests: Vec<TestRow>,
    pub wording: Wording,
}

/// What the tests of a project need said, which depends on where the page comes from.
#[derive(Clone, Debug)]
pub struct Wording {
    /// For a test that is kept, and one that is not.
    pub verdicts: [&'static str; 2],
    /// What the times are.
    pub times: &'static str,
    /// A sentence on how to make a test run.
    pub advice: String,
    /// What to paste for a test that is not kept.
    pub snippets: Vec<Snippet>,
    /// Reasons, each with what it means.
    pub meanings: Vec<(String, String)>,
}

/// A line with a test's id between `before` and `after`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Snippet {
    pub purpose: &'static str,
    pub before: String,
    pub quoting: Quoting,
    pub after: &'static str,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quoting {
    Shell,
    Xml,
    Properties,
    Json,
}

impl Default for Wording {
    fn default() -> Wording {
        let (advice, snippets, meanings) = Default::default();
        Wording {
            verdicts: ["kept", "dropped"],
            times: "Recorded times, without set-up",
            advice,
            snippets,
            meanings,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Clustering {
    pub measure: String,
    /// By rising height. With n tests, the nodes below n are tests, and merge i makes node n + i.
    pub merges: Vec<Merge>,
    /// A percentage: 100 at the leaves and 0 at the root.
    pub cut: f64,
    /// What each cut gives, from the leaves to the root.
    pub levels: Vec<(f64, Figures)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Merge {
    pub left: usize,
    pub right: usize,
    pub height: f64,
}

#[derive(Clone, Debug, Default)]
pub struct LostMutant {
    /// Its file and line, if known.
    pub place: Option<(String, u32)>,
    pub description: String,
    /// A test of the full suite that kills it.
    pub killer: String,
}

#[derive(Clone, Debug, Default)]
pub struct TestRow {
    pub id: String,
    /// How many tests it counts as, if it is run with several sets of arguments.
    pub invocations: Option<u32>,
    pub millis: Option<f64>,
    pub kept: bool,
    pub reason: String,
    /// The kept tests that cover what it covers, as indices into [`Project::tests`].
    pub stand_ins: Vec<u32>,
    /// What else is known of it, such as what is lost with it.
    pub remark: String,
}
