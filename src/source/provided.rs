//! The text among a problem's provided files, which programs get as they get an input: clean.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};

use super::{Harness, ProvidedText, SourceFile};
use crate::base::encoding::Encoding;
use crate::base::error::Result;
use crate::base::parallel::lock;
use crate::base::{files, text};
use crate::os::Stamp;

/// Cargo refuses a vendored crate whose bytes are not those that this file lists.
const CHECKSUMS: &str = ".cargo-checksum.json";

type Contents = HashMap<(PathBuf, ProvidedText), (Stamp, Arc<[u8]>)>;

/// Each file as it was last read. All builds and runs share that one copy, for as long as the file is unchanged.
static READ: LazyLock<Mutex<Contents>> = LazyLock::new(Mutex::default);

impl Harness {
    /// What programs get of one of the teacher's files.
    pub fn as_provided(&self, file: &SourceFile) -> Result<Arc<[u8]>> {
        let key = (file.path.clone(), self.provided_text);
        let stamp = Stamp::of(&file.path).filter(Stamp::has_settled);
        if let Some((_, content)) = lock(&READ).get(&key).filter(|(known, _)| Some(*known) == stamp) {
            return Ok(Arc::clone(content));
        }

        let bytes = files::read(&file.path, files::MAX_PROGRAM_BYTES)?;
        let content: Arc<[u8]> = match self.encoding_to_clean(file, &bytes) {
            Some(encoding) => text::decode_as(&bytes, encoding).into_bytes().into(),
            None => bytes.into(),
        };
        if let Some(stamp) = stamp {
            lock(&READ).insert(key, (stamp, Arc::clone(&content)));
        }
        Ok(content)
    }

    /// Whether a provided file would be cleaned, if only its encoding were known.
    pub fn is_in_unknown_encoding(&self, file: &SourceFile, bytes: &[u8]) -> bool {
        self.provided_text == ProvidedText::Cleaned(None)
            && evident_encoding(bytes).is_none()
            && text::is_data_text(bytes)
            && !self.is_vendored(file)
    }

    fn encoding_to_clean(&self, file: &SourceFile, bytes: &[u8]) -> Option<Encoding> {
        let ProvidedText::Cleaned(stated) = self.provided_text else { return None };
        let encoding = evident_encoding(bytes).or(stated)?;
        (text::is_data_text(bytes) && encoding.read(bytes).is_some() && !self.is_vendored(file))
            .then_some(encoding)
    }

    fn is_vendored(&self, file: &SourceFile) -> bool {
        let lists = self.provided.iter().filter(|own| own.name.ends_with(CHECKSUMS));
        lists.filter_map(|list| list.path.parent()).any(|folder| file.path.starts_with(folder))
    }
}

fn evident_encoding(bytes: &[u8]) -> Option<Encoding> {
    Encoding::declared_by(bytes).or(str::from_utf8(bytes).is_ok().then_some(Encoding::UTF_8))
}
