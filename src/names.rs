//! Enums that people name: on a command line, in a file or in another language.

/// Text that is not the name, the [`Line`](crate::Line) or the encoding that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(pub(crate) Box<Unparsed>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unparsed {
    #[error("{0:?} is not one of {known}", known = .1.join(", "))]
    Name(String, Vec<&'static str>),
    #[error("{0:?} is not a move")]
    Move(String),
    #[error("{0:?} is not an encoding such as windows-1252, cp949, shift_jis or utf-16le")]
    Encoding(String),
}

impl ParseError {
    pub(crate) fn not_a_move(word: &str) -> Self {
        Self(Box::new(Unparsed::Move(
            word.trim().chars().take(24).collect(),
        )))
    }
}

/// The one of `all` that is called `text`, in any case.
pub(crate) fn parse<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, ParseError> {
    let mut all = all.iter().copied();
    let known = all.clone().map(name).collect();
    all.find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()))
        .ok_or_else(|| ParseError(Box::new(Unparsed::Name(text.into(), known))))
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
            type Err = $crate::names::ParseError;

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
