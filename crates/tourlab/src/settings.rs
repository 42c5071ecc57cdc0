//! A validated value for every parameter of one method.

use crate::{Error, Method, Value};

/// The values that a method runs with, in the order of its parameters.
///
/// The typed getters panic on a name or type that the method did not declare: that is a fault in
/// the method, which no input can cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings(Vec<Setting>);

#[derive(Clone, Debug, PartialEq)]
struct Setting {
    name: String,
    value: Value,
    is_given: bool,
}

impl Settings {
    /// The method's defaults, overridden by pairs of a name and a value's text.
    ///
    /// # Errors
    /// If a name is unknown or repeated, or a value is outside its domain.
    pub fn resolve(method: &dyn Method, given: &[(String, String)]) -> Result<Self, Error> {
        let parameters = method.parameters();
        let mut settings: Vec<Setting> = parameters
            .iter()
            .map(|p| Setting { name: p.name.clone(), value: p.default.clone(), is_given: false })
            .collect();
        for (name, text) in given {
            let Some(at) = parameters.iter().position(|parameter| parameter.name == *name) else {
                return Err(Error::UnknownParameter {
                    method: method.name().to_owned(),
                    name: name.clone(),
                    known: parameters.into_iter().map(|parameter| parameter.name).collect(),
                });
            };
            if std::mem::replace(&mut settings[at].is_given, true) {
                return Err(Error::RepeatedParameter(name.clone()));
            }
            settings[at].value = parameters[at].parse(text)?;
        }
        Ok(Self(settings))
    }

    /// Every parameter's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|setting| (setting.name.as_str(), &setting.value))
    }

    /// A parameter's value, if the method has one of that name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find_map(|(own, value)| (own == name).then_some(value))
    }

    /// Whether a parameter was set rather than left at its default. A method that acts on this
    /// must declare the parameter [optional](crate::Parameter::optional).
    pub fn is_given(&self, name: &str) -> bool {
        self.0.iter().any(|setting| setting.name == name && setting.is_given)
    }

    /// A whole-number parameter.
    pub fn count(&self, name: &str) -> u64 {
        let Some(Value::Count(count)) = self.get(name) else { undeclared(name) };
        *count
    }

    /// A real parameter.
    pub fn real(&self, name: &str) -> f64 {
        let Some(Value::Real(real)) = self.get(name) else { undeclared(name) };
        *real
    }

    /// A parameter that is one of several names.
    pub fn choice(&self, name: &str) -> &str {
        let Some(Value::Choice(choice)) = self.get(name) else { undeclared(name) };
        choice
    }

    /// A yes-or-no parameter.
    pub fn flag(&self, name: &str) -> bool {
        let Some(Value::Flag(flag)) = self.get(name) else { undeclared(name) };
        *flag
    }
}

fn undeclared(name: &str) -> ! {
    panic!("the method declares no parameter {name:?} of this type")
}
