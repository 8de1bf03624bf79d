//! The languages that the judge speaks.

use std::sync::{LazyLock, OnceLock};

use fluent_bundle::FluentResource;

pub(super) type Bundle = fluent_bundle::concurrent::FluentBundle<FluentResource>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    #[default]
    English,
    Chinese,
}

static CHOSEN: OnceLock<Locale> = OnceLock::new();

impl Locale {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// Sets the language of all that this process shows. The first choice stands.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    pub fn chosen() -> Self {
        CHOSEN.get().copied().unwrap_or_default()
    }

    /// As HTML's `lang` wants it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-Hans",
        }
    }

    pub(crate) fn has(self, id: &str) -> bool {
        self.bundle().has_message(id)
    }

    pub(super) fn catalogue(self) -> &'static str {
        match self {
            Self::English => include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
            Self::Chinese => include_str!(concat!(env!("OUT_DIR"), "/zh.ftl")),
        }
    }

    pub(super) fn bundle(self) -> &'static Bundle {
        static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| Locale::English.load());
        static CHINESE: LazyLock<Bundle> = LazyLock::new(|| Locale::Chinese.load());
        match self {
            Self::English => &ENGLISH,
            Self::Chinese => &CHINESE,
        }
    }

    fn load(self) -> Bundle {
        let mut bundle = Bundle::new_concurrent(self.tag().parse().into_iter().collect());
        // Neither language runs from right to left, and the marks would show in terminals.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.catalogue().to_owned());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(readable_part, _)| readable_part));
        bundle
    }
}
