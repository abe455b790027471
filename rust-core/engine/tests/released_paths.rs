//! Every path that the crates exported in their first release, with its fields, variants and
//! methods. The test is that this compiles: add to it, and never take away.

#![allow(unused_imports, dead_code, unused_variables)]

fn tsr_engine_assess() {
    use tsr_engine::assess::{
        AssessError, Assessment, Candidate, Content, Host, Leader, List, ORIGINAL, Outcome, Role,
        Scoring, Subject, TableScores, read_subjects, score_table, write_reduce_report,
    };
    {
        use AssessError::{
            Cluster, Damaged, EmptyCell, File, Floor, ForeignList, Judgements, NameTaken, Newer,
            NoOriginal, NoSuite, NoTests, NoTools, NothingCompared, Suite, Table, UnknownScenario,
        };
    }
    let _ = (
        Assessment::leaders,
        Assessment::set_wall_millis,
        Assessment::new,
        Assessment::report,
        Assessment::read,
        Assessment::write,
    );
    let _ = |it: &Candidate| {
        let Candidate { name, content, in_use, adoption, .. } = it;
    };
    {
        use Content::{Failed, Kept, Ordering, Suite};
    }
    {
        use Host::{Cli, Gradle, Maven};
    }
    let _ = |it: &Leader| {
        let Leader { project, name, kept, .. } = it;
    };
    let _ = |it: &List| {
        let List { name, path, role, .. } = it;
    };
    let _ = |it: &Outcome| {
        let Outcome { text, floor_broken, .. } = it;
    };
    {
        use Role::{Candidate, InUse, Ordering};
    }
    let _ = Scoring::new;
    let _ = |it: &Subject| {
        let Subject { suite, candidates, .. } = it;
    };
    let _ = |it: &TableScores| {
        let TableScores { warnings, .. } = it;
    };
}

fn tsr_engine_build() {
    use tsr_engine::build::{
        AgentOptions, ClassPathEntry, Error, Execution, Goal, Job, Layout, Observed, Recorded,
        Reply, Role, Run, Scan, SettingError, Settings, Tool, advance, begin, cache_key, explain,
        includes, summarize, switched_off,
    };
    let _ = |it: &AgentOptions| {
        let AgentOptions { drop, only, shard, record, classes, jacoco, .. } = it;
    };
    let _ = |it: &ClassPathEntry| {
        let ClassPathEntry { path, role, id, version, .. } = it;
    };
    {
        use Error::{
            BrokenRun, ChangedMeanwhile, Explain, File, ForeignSuite, NamedTests, NoRecording,
            NoTestNamed, NoTests, NotForked, NothingRan, OtherRecording, Outdated, Recording,
            Selection, Setting, ShardedVerify, Strategy, Suite,
        };
    }
    let _ = |it: &Execution| {
        let Execution {
            tool,
            module,
            root_dir,
            module_dir,
            build_dir,
            name,
            is_default,
            failsafe,
            command_line,
            environment,
            block,
            requested,
            names_tests,
            skipped,
            in_process,
            class_path,
            java,
            java_executable,
            jvm_arguments,
            working_dir,
            test_environment,
            filters,
            not_installed,
            surefire_version,
            filter_files,
            source_dirs,
            test_source_dirs,
            ..
        } = it;
    };
    let _ = (Execution::label, Execution::own_entries);
    {
        use Goal::{Reduce, Select, Test, Verify};
    }
    let _ = |it: &Job| {
        let Job { execution, settings, layout, reply, .. } = it;
    };
    let _ = (
        Job::new,
        Job::scan,
        Job::recording,
        Job::run,
        Job::command,
        Job::shown,
        Job::without_root,
    );
    let _ = |it: &Layout| {
        let Layout { dir, output, scratch, suffix, .. } = it;
    };
    let _ = (
        Layout::of,
        Layout::selection,
        Layout::selector,
        Layout::cache,
        Layout::suite,
        Layout::shard,
        Layout::shards,
        Layout::report,
        Layout::recordings,
    );
    let _ = |it: &Observed| {
        let Observed { classes, tests, setups, contexts, outside, loaded, .. } = it;
    };
    let _ = (Observed::read, Observed::setups_of, Observed::all_hits, Observed::failed);
    let _ = |it: &Recorded| {
        let Recorded { file, unowned, .. } = it;
    };
    let _ = (Recorded::read, Recorded::of);
    let _ = |it: &Reply| {
        let Reply { messages, scan, run, outcome, .. } = it;
    };
    {
        use Role::{Dependency, Main, Sibling, Test};
    }
    let _ = |it: &Run| {
        let Run { options, tools, jacoco, observed, partial, gate_advice, excludes_file, .. } = it;
    };
    let _ = (Scan::read, Scan::classes, Scan::resources, Scan::test_classes, Scan::code);
    let _ = |it: &SettingError| {
        let SettingError { name, value, problem, .. } = it;
    };
    let _ = |it: &Settings| {
        let Settings {
            strategy,
            granularity,
            executions,
            mode,
            mode_on_command_line,
            keep,
            guard,
            ignore,
            skip_verify,
            dir,
            shard,
            ..
        } = it;
    };
    let _ = (Settings::of, Settings::text, Settings::switch, Settings::include);
    {
        use Tool::{Gradle, Maven};
    }
    let _ = (Tool::program, Tool::command, Tool::flag);
}

fn tsr_engine_explain() {
    use tsr_engine::explain::{Error, explain, run};
    {
        use Error::{Mistyped, Reduce, Unknown};
    }
}

fn tsr_engine_files() {
    use tsr_engine::files::{
        FileError, decoded, read_json, read_lossy, read_text, remove, write, write_json, write_with,
    };
    {
        use FileError::{Read, Write};
    }
    let _ = (FileError::reading, FileError::writing);
}

fn tsr_engine_ids() {
    use tsr_engine::ids::{class_of, top_level, with_enclosing};
}

fn tsr_engine_import() {
    use tsr_engine::import::{Error, Filter, Format, Imported, read, run};
    {
        use Error::{
            File, Malformed, NoCoverage, NoHeader, NoTests, NotInFolder, NotPerTest,
            SeveralInFolder, Suite, TeamscaleVersion, UnknownFormat, WouldOverwrite,
        };
    }
    let _ = Filter::new;
    {
        use Format::{Csv, FastR, Jacoco, Nemo, Teamscale};
    }
    let _ = (Format::ALL, Format::name);
    let _ = |it: &Imported| {
        let Imported { suite, notes, .. } = it;
    };
}

fn tsr_engine_project_assess() {
    use tsr_engine::project_assess::{
        Answer, Artifacts, Error, Reply, Surroundings, artifacts, assess, report,
    };
    let _ = |it: &Answer| {
        let Answer { millis, exit, timed_out, not_started, .. } = it;
    };
    let _ = |it: &Artifacts| {
        let Artifacts { pit, engines, .. } = it;
    };
    let _ = Artifacts::for_tests_of;
    {
        use Error::{
            Adapter, Assess, Build, Command, File, NoAssessment, NoOutput, NoTestsInPit,
            NoTestsInSources, NothingToMutate, OtherMutants, PitReport, Setting, Sharded, Suite,
        };
    }
    let _ = |it: &Surroundings| {
        let Surroundings { pit, engines, agent, environment, .. } = it;
    };
}

fn tsr_engine_reduce() {
    use tsr_engine::reduce::{Choice, Error, Progress, Reduction, Strategy, read, reason, run};
    let _ = |it: &Choice| {
        let Choice { strategy, granularity, .. } = it;
    };
    {
        use Error::{File, Report, Select, Suite};
    }
    let _ = |it: &Reduction| {
        let Reduction { file, suite, strategy, granularity, selection, .. } = it;
    };
    let _ = (
        Reduction::json,
        Reduction::summary,
        Reduction::notes,
        Reduction::warnings,
        Reduction::selector_warning,
        Reduction::of,
    );
}

fn tsr_engine_request() {
    use tsr_engine::request::{PROTOCOL_VERSION, execute};
}

fn tsr_engine_selection() {
    use tsr_engine::selection::{
        Figures, GENERATED, Guard, GuardedClass, GuardedTests, Measured, Patterns, ReadError,
        SelectionFile, Selector, TestVerdict, VERSION, Verdict, write_plain,
    };
    let _ = |it: &Figures| {
        let Figures { rs, rt, rc, rf, .. } = it;
    };
    let _ = (Figures::of, Figures::mean);
    let _ = |it: &Guard| {
        let Guard {
            millis,
            java,
            filters,
            dependencies,
            resources,
            written,
            classes,
            test_classes,
            ..
        } = it;
    };
    let _ = |it: &GuardedClass| {
        let GuardedClass { fingerprint, annotations, untraced, .. } = it;
    };
    let _ = |it: &GuardedTests| {
        let GuardedTests { millis, depends_on, .. } = it;
    };
    let _ = |it: &Measured| {
        let Measured { full_millis, reduced_millis, .. } = it;
    };
    {
        use Patterns::{Classes, Methods, None};
    }
    let _ = Patterns::safe_for;
    {
        use ReadError::{Conflict, Corrupt, File, Newer};
    }
    let _ = |it: &SelectionFile| {
        let SelectionFile {
            about,
            version,
            strategy,
            granularity,
            figures,
            verified,
            skip_verify,
            measured,
            tests,
            guard,
            ..
        } = it;
    };
    let _ = (
        SelectionFile::read,
        SelectionFile::write,
        SelectionFile::new,
        SelectionFile::strategy,
        SelectionFile::kept,
        SelectionFile::dropped_ids,
        SelectionFile::find,
        SelectionFile::trims,
    );
    let _ = |it: &Selector| {
        let Selector { patterns, tests, own_lines, unscanned, .. } = it;
    };
    let _ = (Selector::own_lines, Selector::write);
    let _ = |it: &TestVerdict| {
        let TestVerdict { id, verdict, reason, tags, tied, .. } = it;
    };
    let _ = (TestVerdict::dropped, TestVerdict::keep);
    {
        use Verdict::{Drop, Keep};
    }
}

fn tsr_engine_suite_limits() {
    use tsr_engine::suite::limits::{
        LABELS, Limit, MILLIS, NESTING, REQUIREMENTS, TESTS, TEXT_BYTES, UNPACKED_BYTES,
    };
    {
        use Limit::{Labels, Mutants, Nesting, Requirements, Tests, TextBytes, UnpackedBytes};
    }
}

fn tsr_engine_suite() {
    use tsr_engine::suite::{
        ClassState, Code, CoveredClass, Error, Flaw, Granularity, MergeError, Mutant, MutantStatus,
        Mutation, Probe, ProjectSize, Recording, Setup, Shard, SuiteFile, TestRecord, VERSION,
        merge, read, write,
    };
    let _ = |it: &ClassState| {
        let ClassState { fingerprint, annotations, probeless, uses, .. } = it;
    };
    let _ = |it: &Code| {
        let Code { java, filters, dependencies, resources, classes, .. } = it;
    };
    let _ = |it: &CoveredClass| {
        let CoveredClass { name, id, source, sibling, methods, probes, .. } = it;
    };
    let _ = CoveredClass::source_path;
    {
        use Error::{
            CutShort, Empty, File, Invalid, Malformed, Merge, Newer, NoClasses, NotJson, Packed,
            PastLimit, TooLarge, UnknownGranularity, Unpack,
        };
    }
    {
        use Flaw::{
            Disagreement, DuplicateId, EmptyId, EndlessTime, Limit, NegativeTime, NoSuchShard,
            NoTests, OutOfRange, UnknownNeed, VersionZero,
        };
    }
    {
        use Granularity::{Line, Method, Probe};
    }
    let _ = Granularity::default_for;
    {
        use MergeError::{
            Ambiguous, Invalid, MissingShards, Nothing, OtherCode, OtherSplit, RepeatedShard,
            RepeatedTest,
        };
    }
    let _ = |it: &Mutant| {
        let Mutant { class, file, line, description, status, .. } = it;
    };
    {
        use MutantStatus::{Killed, Survived, TimedOut, Unattributed};
    }
    let _ = |it: &Mutation| {
        let Mutation { mutants, sampled_from, .. } = it;
    };
    let _ = |it: &Probe| {
        let Probe { method, lines, branches, .. } = it;
    };
    let _ = |it: &ProjectSize| {
        let ProjectSize { lines_of_code, classes, test_classes, test_source_bytes, .. } = it;
    };
    let _ = |it: &Recording| {
        let Recording {
            code, wall_millis, touched, seen_in_tests, loaded, written, odd_names, ..
        } = it;
    };
    let _ = |it: &Setup| {
        let Setup { name, millis, .. } = it;
    };
    let _ = |it: &Shard| {
        let Shard { index, count, .. } = it;
    };
    let _ = |it: &SuiteFile| {
        let SuiteFile {
            version,
            name,
            requirements,
            mutants,
            tests,
            setups,
            shared_millis,
            classes,
            labels,
            mutant_labels,
            mutation,
            project,
            shard,
            recording,
            ..
        } = it;
    };
    let _ = (
        SuiteFile::checked,
        SuiteFile::granularity,
        SuiteFile::to_suite,
        SuiteFile::position,
        SuiteFile::is_timed,
        SuiteFile::contents,
    );
    let _ = |it: &TestRecord| {
        let TestRecord {
            id,
            millis,
            covers,
            kills,
            pinned,
            setups,
            group,
            needs,
            tags,
            source_bytes,
            ..
        } = it;
    };
    let _ = (TestRecord::failed, TestRecord::skipped);
}

fn tsr_engine_words() {
    use tsr_engine::words::{counted, duration, number, percent, shortened, some_of};
}

fn tsr_reduce_bits() {
    use tsr_reduce::bits::{InstructionSet, Plane};
    let _ = (
        InstructionSet::SCALAR,
        InstructionSet::available,
        InstructionSet::fastest,
        InstructionSet::name,
        InstructionSet::add_shared,
    );
    let _ = |it: &Plane| {
        let Plane { mask, words, .. } = it;
    };
}

fn tsr_reduce_cluster() {
    use tsr_reduce::cluster::{
        Clustered, Cut, Dendrogram, Distances, Error, Level, Link, Measure, Merge, Options,
        PAIRWISE_LIMIT, SuiteDistances, Sums, Ties, average_link, dendrogram, low_clusters, select,
        select_from, sweep,
    };
    let _ = |it: &Clustered| {
        let Clustered { kept, representatives, cut_percent, .. } = it;
    };
    {
        use Cut::{Best, Loss, Percent, Preset};
    }
    let _ = |it: &Dendrogram| {
        let Dendrogram { measure, leaves, merges, .. } = it;
    };
    let _ = (Dendrogram::root_height, Dendrogram::height_at, Dendrogram::labels);
    {
        use Error::{NoKills, NotAPercentage, OutOfMemory, TooManyTests};
    }
    let _ = |it: &Level| {
        let Level { cut_percent, figures, .. } = it;
    };
    let _ = |it: &Link| {
        let Link { first, second, .. } = it;
    };
    let _ = Link::mean;
    {
        use Measure::{Cosine, Euclidean, Hamming, Jaccard, Kernel, Levenshtein};
    }
    let _ = (Measure::ALL, Measure::name, Measure::preset_cut);
    let _ = |it: &Merge| {
        let Merge { left, right, height, .. } = it;
    };
    let _ = |it: &Options| {
        let Options { measure, cut, ties, seed, .. } = it;
    };
    let _ = (SuiteDistances::new, SuiteDistances::with_instructions);
    {
        use Ties::{Random, Stable};
    }
}

fn tsr_reduce() {
    use tsr_reduce::{
        Cost, Error, Figures, Note, Reason, Row, Selection, Strategy, StrategyError, Suite, Test,
        nearest_names, percent_less, select, select_from, stand_ins, stand_ins_of,
    };
    {
        use Cost::{Count, Time};
    }
    {
        use Error::{Cluster, PreviousMismatch};
    }
    let _ = |it: &Figures| {
        let Figures { rs, rt, rc, rf, .. } = it;
    };
    {
        use Note::{
            CoverOverBudget, Cut, Held, LowerBound, NothingFits, Optimal, PinnedOverBudget,
            PresetLoses, ReadsKills,
        };
    }
    let _ = Note::is_warning;
    {
        use Reason::{
            AddsCoverage, Covered, CoversNothing, EarlyInOrder, InKeptCluster, LargestOfCluster,
            LateInOrder, Needed, OverBudget, PastTarget, Pinned, SecondCheck,
        };
    }
    let _ = (Row::iter, Row::len, Row::is_empty, Row::contains);
    let _ = |it: &Selection| {
        let Selection { kept, reasons, notes, .. } = it;
    };
    let _ = (
        Strategy::is_cluster,
        Strategy::cluster_options,
        Strategy::budget_millis,
        Strategy::may_lose_coverage,
    );
    {
        use StrategyError::{
            BadValue, LossWithOtherCut, NoName, NotASetting, RepeatedKey, UnknownKey, UnknownName,
            UnknownValue, WrongSeparator,
        };
    }
    let _ = |it: &Suite| {
        let Suite { tests, requirements, mutants, setup_millis, shared_millis, .. } = it;
    };
    let _ = (Suite::millis, Suite::full_millis, Suite::figures);
    let _ = |it: &Test| {
        let Test { id, millis, covers, kills, pinned, setups, needs, .. } = it;
    };
}

fn tsr_assess_stats() {
    use tsr_assess::stats::{
        ALPHA, Comparison, Effect, Pair, Summary, Test, cliffs_delta, compare, kruskal_wallis,
        loss_interval, mann_whitney, pearson,
    };
    let _ = |it: &Comparison| {
        let Comparison { overall, pair_alpha, pairs, .. } = it;
    };
    {
        use Effect::{Large, Medium, Negligible, Small};
    }
    let _ = (Effect::of, Effect::name);
    let _ = |it: &Pair| {
        let Pair { a, b, test, significant, delta, .. } = it;
    };
    let _ = |it: &Summary| {
        let Summary { min, lower_quartile, median, upper_quartile, max, mean, deviation, .. } = it;
    };
    let _ = Summary::of;
    let _ = |it: &Test| {
        let Test { statistic, p, .. } = it;
    };
}

fn tsr_assess() {
    use tsr_assess::{
        Breach, Criterion, Floors, Judged, JudgementError, Metrics, SCENARIOS, Scale, Weights,
        judge,
    };
    let _ = |it: &Breach| {
        let Breach { of, lost, allowed, .. } = it;
    };
    {
        use Criterion::{Branch, Mutation, Size, Tests, Time, Total};
    }
    let _ = (Criterion::ALL, Criterion::key, Criterion::label);
    let _ = |it: &Floors| {
        let Floors { coverage_loss, fault_loss, .. } = it;
    };
    let _ = Floors::breaches;
    let _ = |it: &Judged| {
        let Judged { weights, inconsistent, .. } = it;
    };
    {
        use JudgementError::{Missing, Pair, Repeated, Scale, Syntax};
    }
    let _ = (Metrics::get, Metrics::mean);
    let _ = (Scale::new, Scale::left_out, Scale::score);
}

fn tsr_report_format() {
    use tsr_report::format::{count, duration, p_value, percent, percent_if_known};
}

fn tsr_report() {
    use tsr_report::{
        Answer, Clustering, Comparison, Entry, Family, Figures, Finding, HeatMap, LostMutant,
        Merge, Page, Panel, Project, Sample, Scenario, Score, Study, Table, TestRow, Tile, Tone,
        Variable, render,
    };
    let _ = |it: &Answer| {
        let Answer { headline, summary, tiles, adoption, alerts, notes, .. } = it;
    };
    let _ = |it: &Clustering| {
        let Clustering { measure, merges, cut, levels, .. } = it;
    };
    let _ = |it: &Comparison| {
        let Comparison { scenarios, coverage_floor, fault_floor, entries, timed, .. } = it;
    };
    let _ = |it: &Entry| {
        let Entry { name, family, figures, scores, breach, featured, remark, .. } = it;
    };
    {
        use Family::{Cluster, Cover, Order, Outside, Refill};
    }
    let _ = |it: &Figures| {
        let Figures { tests_dropped, time_saved, coverage_lost, faults_lost, .. } = it;
    };
    let _ = |it: &Finding| {
        let Finding { text, pairs, .. } = it;
    };
    let _ = |it: &HeatMap| {
        let HeatMap { title, note, columns, rows, signed, .. } = it;
    };
    let _ = |it: &LostMutant| {
        let LostMutant { place, description, killer, .. } = it;
    };
    let _ = |it: &Merge| {
        let Merge { left, right, height, .. } = it;
    };
    let _ = |it: &Page| {
        let Page { title, answer, comparison, study, projects, .. } = it;
    };
    let _ = |it: &Panel| {
        let Panel { title, note, variables, .. } = it;
    };
    let _ = |it: &Project| {
        let Project { name, suite, clusterings, lost, tests, .. } = it;
    };
    let _ = |it: &Sample| {
        let Sample { name, quartiles, mean, deviation, .. } = it;
    };
    let _ = |it: &Scenario| {
        let Scenario { name, weights, .. } = it;
    };
    let _ = |it: &Score| {
        let Score { mean, deviation, .. } = it;
    };
    let _ = |it: &Study| {
        let Study { best, panels, heat_maps, .. } = it;
    };
    let _ = |it: &Table| {
        let Table { title, note, head, rows, .. } = it;
    };
    let _ = |it: &TestRow| {
        let TestRow { id, millis, kept, reason, .. } = it;
    };
    let _ = |it: &Tile| {
        let Tile { label, percent, detail, tone, .. } = it;
    };
    {
        use Tone::{Bad, Good, Plain};
    }
    let _ = |it: &Variable| {
        let Variable { title, samples, findings, .. } = it;
    };
}

fn generic_methods(mut reply: tsr_engine::build::Reply, content: tsr_engine::assess::Content) {
    reply.say("");
    reply.warn("");
    let _ = tsr_engine::assess::Candidate::new("", content);
    let _ = tsr_engine::build::Settings::parse::<u32>;
    let _ = tsr_reduce::Row::union([]);
}
