//! A message in JSON is its words, as scripts expect. The cache's binary format keeps the value, so
//! that one entry serves every language.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Message;

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.worded().serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer).map(Self::verbatim)
        } else {
            Deserialize::deserialize(deserializer).map(Self)
        }
    }
}
