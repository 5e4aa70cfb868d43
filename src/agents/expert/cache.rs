//! Keeps what was learned in the user's cache folder. Nothing here can fail: a file that is
//! missing, damaged or of another version only means learning again.

use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::habits::Habits;
use super::network::Weights;
use super::survey::Survey;
use crate::digest;
use crate::model::Rules;

/// Raise it with any change to the file's layout or to what is learned.
const VERSION: u32 = 2;
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
pub struct Lesson {
    pub survey: Survey,
    pub habits: Habits,
    pub weights: Weights,
}

/// The file for one ruleset: a line with the version and a checksum, then a [`Lesson`] in JSON.
pub struct Cache {
    /// A hash of the resolved rules and the number of players.
    key: String,
    path: Option<PathBuf>,
}

impl Cache {
    pub fn of(rules: &Rules) -> Self {
        let key = digest::full(format!("{} players\n{}", rules.seats.count, rules.book.flat_source()));
        // Another release may play the same text differently, and so learn something else.
        let name = format!("{}-{VERSION}-{}.expert", env!("CARGO_PKG_VERSION"), &key[..32]);
        Self { key, path: dirs::cache_dir().map(|folder| folder.join("astragal").join(name)) }
    }

    pub fn read(&self) -> Option<Lesson> {
        let path = self.path.as_ref()?;
        path.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_FILE)?;
        let text = std::fs::read_to_string(path).ok()?;
        let (heading, body) = text.split_once('\n')?;
        (heading == self.heading(body)).then(|| serde_json::from_str(body).ok())?
    }

    /// Writes beside the file and then renames, so that no reader sees half of it.
    pub fn write(&self, lesson: &Lesson) -> Option<()> {
        let path = self.path.as_ref()?;
        let body = serde_json::to_string(lesson).ok()? + "\n";
        std::fs::create_dir_all(path.parent()?).ok()?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent()?).ok()?;
        file.write_all(format!("{}\n{body}", self.heading(&body)).as_bytes()).ok()?;
        file.persist(path).ok().map(drop)
    }

    /// The checksum covers the key, so a file that belongs to other rules counts as damaged.
    fn heading(&self, body: &str) -> String {
        format!("astragal expert {VERSION} {}", digest::full(format!("{}{body}", self.key)))
    }
}
