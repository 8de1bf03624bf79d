//! The text among a problem's provided files, which programs get as they get an input: clean.

use super::{Harness, ProvidedText, SourceFile};
use crate::base::encoding::Encoding;
use crate::base::text;

/// Cargo refuses a vendored crate whose bytes are not those that this file lists.
const CHECKSUMS: &str = ".cargo-checksum.json";

impl Harness {
    /// What programs get of a provided file that holds these bytes.
    pub fn as_provided(&self, file: &SourceFile, bytes: Vec<u8>) -> Vec<u8> {
        match self.encoding_to_clean(file, &bytes) {
            Some(encoding) => text::decode_as(&bytes, encoding).into_bytes(),
            None => bytes,
        }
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
