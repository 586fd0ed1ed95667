//! Enums that people name: on a command line, in a file or in another language.

/// A name that is none of an enum's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {}", known.join(", "))]
pub struct UnknownName {
    name: String,
    known: Vec<&'static str>,
}

/// The one of `all` that is called `text`, in any case.
pub(crate) fn parse<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let mut all = all.iter().copied();
    let unknown = UnknownName {
        name: text.to_owned(),
        known: all.clone().map(name).collect(),
    };
    all.find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()))
        .ok_or(unknown)
}

/// Gives an enum that has `ALL` and `name` its `Display`, its `FromStr` and its serde form.
macro_rules! named_enum {
    ($type:ty) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::names::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::names::parse(text, &Self::ALL[..], Self::name)
            }
        }

        $crate::names::serde_as_text!($type);
    };
}

/// With the `serde` feature, stores a type as the text that it displays and parses.
macro_rules! serde_as_text {
    ($type:ty) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use {named_enum, serde_as_text};
