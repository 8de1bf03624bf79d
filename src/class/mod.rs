//! Who handed in what, and the marks that follow: archives, names, the roster, adjustments.

mod adjustments;
mod best_attempt;
mod changes;
mod columns;
mod comments;
mod course;
mod editing;
mod fill;
mod fingerprint;
mod grading;
mod in_doubt;
mod intake;
mod lateness;
mod marking;
mod other_systems;
mod output;
mod problem_guess;
mod reference;
mod returning;
mod roster;
mod safety_net;
mod series;
mod settings_record;
mod sheet;
mod similarity;
mod teacher_files;
mod term;
mod words;
mod workflow;

pub use comments::Comments;
pub use editing::{Decisions, Edit, JudgingDecisions, OpenResults, SheetKind};
pub use fill::FillRequest;
pub use intake::Pattern;
pub use output::{LEDGER, SIMILAR_PAGE};
pub use returning::ReturnTo;
pub use roster::students_named_in;
pub use sheet::Record;
pub use term::{TermRequest, term};
pub use workflow::{
    Extent, GradeRequest, GradingRun, MergeRequest, Merged, Publishing, autograde, handed_in, merge,
};
pub use workflow::{Regrader, ReviewRequest, Standing};
pub use workflow::{SimilarRequest, rehearse};
