//! Text in encodings other than UTF-8.
