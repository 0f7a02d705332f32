use std::{
    fs::File,
    hash::{Hash, Hasher},
    path::{Path, PathBuf},
};

use hpchess_rules::{self as rules, Key, Preset, RulesetBuilder, Value, Variant};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyOSError,
    prelude::*,
    types::{PyBool, PyDict, PyMapping, PyString},
};

use crate::refusal;

/// No key is further down than `black.pieces.king.hp`.
const MAX_NESTING: usize = 4;

/// A game's rules. `Ruleset(variant)` takes the name of a game or a preset, or the path of a ruleset file.
#[pyclass(module = "hpchess", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq)]
pub struct Ruleset(pub Box<rules::Ruleset>);

impl Hash for Ruleset {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.fingerprint().hash(state);
    }
}

impl From<rules::Ruleset> for Ruleset {
    fn from(ruleset: rules::Ruleset) -> Ruleset {
        Ruleset(Box::new(ruleset))
    }
}

/// From a `Ruleset`, a name or a path. Left out, it is Hit-point Chess.
pub fn resolve(variant: Option<&Bound<'_, PyAny>>) -> PyResult<rules::Ruleset> {
    let Some(variant) = variant else { return Ok(rules::Ruleset::builtin(Variant::Hitpoint)) };
    if let Ok(ruleset) = variant.cast::<Ruleset>() {
        return Ok(*ruleset.get().0.clone());
    }
    let path: PathBuf = variant.extract()?;
    if variant.is_instance_of::<PyString>() {
        match rules::Ruleset::named(&path.to_string_lossy()) {
            // As on the command line, a file wins over chess and the presets.
            Ok(ruleset)
                if !path.is_file() || ruleset.is_builtin() && Variant::ALL.contains(&ruleset.variant()) =>
            {
                return Ok(ruleset);
            }
            Err(error) if !path.exists() => {
                return Err(refusal(format!("{error}, and no file has that name")));
            }
            _ => {}
        }
    }
    let ruleset = rules::Ruleset::read(open(&path)?, &path.file_stem().unwrap_or_default().to_string_lossy());
    ruleset.map_err(|error| refusal(format!("{}: {error}", path.display())))
}

/// Its error is the `OSError` that Python's own `open` would raise.
pub fn open(path: &Path) -> PyResult<File> {
    File::open(path).map_err(|error| match error.raw_os_error() {
        Some(number) => PyOSError::new_err((number, error.kind().to_string(), path.as_os_str().to_owned())),
        None => refusal(error),
    })
}

#[pymethods]
impl Ruleset {
    #[new]
    #[pyo3(signature = (variant = None))]
    fn new(variant: Option<&Bound<'_, PyAny>>) -> PyResult<Ruleset> {
        resolve(variant).map(Ruleset::from)
    }

    /// The games and the presets.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        Variant::BASES.iter().map(|game| game.name()).chain(Preset::ALL.iter().map(Preset::name)).collect()
    }

    /// From the text of a ruleset file.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Ruleset> {
        text.parse::<rules::Ruleset>().map(Ruleset::from).map_err(refusal)
    }

    /// From what a ruleset file holds. Keys may be nested or dotted, and `base` is required.
    #[staticmethod]
    fn from_dict(keys: &Bound<'_, PyMapping>) -> PyResult<Ruleset> {
        let rest = PyDict::new(keys.py());
        rest.update(keys)?;
        let base = rest.call_method1("pop", ("base", ""))?.str()?;
        let base = base.to_str()?.parse().map_err(|error| refusal(format!("base: {error}")))?;
        build(rules::Ruleset::builder(base), rest.as_mapping())
    }

    /// A copy with other values for some keys, such as `{"pieces.king.hp": 20}`.
    fn replace(&self, changes: &Bound<'_, PyMapping>) -> PyResult<Ruleset> {
        build(self.0.to_builder(), changes)
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    /// Its base, its name, and the dotted keys in which it differs from that base.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let keys = PyDict::new(py);
        keys.set_item("base", self.0.variant().name())?;
        keys.set_item("name", self.0.name())?;
        self.0
            .changes()
            .into_iter()
            .try_for_each(|(key, value)| keys.set_item(key.to_string(), to_python(py, value)?))?;
        Ok(keys)
    }

    /// Every dotted key. Those of pieces may also follow `white.` or `black.`.
    fn keys(&self) -> Vec<String> {
        Key::all().map(|key| key.to_string()).collect()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, self.0.get(key.parse().map_err(refusal)?))
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn title(&self) -> &str {
        self.0.title()
    }

    #[getter]
    fn files(&self) -> u8 {
        self.0.numbers().files()
    }

    #[getter]
    fn ranks(&self) -> u8 {
        self.0.numbers().ranks()
    }

    /// The same for the same rules under any name, on any machine and in any version.
    #[getter]
    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    fn __repr__(&self) -> String {
        format!("<Ruleset {}>", self.0.name())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Ruleset>().getattr("from_toml")?, (self.0.to_inline_toml(),)))
    }
}

fn build(mut builder: RulesetBuilder, keys: &Bound<'_, PyMapping>) -> PyResult<Ruleset> {
    set_all(&mut builder, &mut Vec::new(), keys)?;
    builder.build().map(Ruleset::from).map_err(refusal)
}

fn set_all(
    builder: &mut RulesetBuilder,
    path: &mut Vec<String>,
    keys: &Bound<'_, PyMapping>,
) -> PyResult<()> {
    for item in keys.items()? {
        let (name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        path.push(name.str()?.to_string());
        match value.cast::<PyMapping>() {
            Ok(inner) if path.len() < MAX_NESTING => set_all(builder, path, inner)?,
            _ => {
                let key: Key = path.join(".").parse().map_err(refusal)?;
                builder.set(
                    key,
                    from_python(&value)
                        .ok_or_else(|| refusal(format!("{key} must be {}, not {value:?}", key.kind())))?,
                );
            }
        }
        path.pop();
    }
    Ok(())
}

fn from_python(value: &Bound<'_, PyAny>) -> Option<Value> {
    if value.is_none() {
        return Some(Value::Off);
    }
    if let Ok(switch) = value.cast::<PyBool>() {
        return Some(Value::Bool(switch.is_true()));
    }
    let number = value.extract().map(Value::Number);
    number.or_else(|_| value.extract().map(Value::Text)).or_else(|_| value.extract().map(Value::List)).ok()
}

fn to_python(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    match value {
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Off => Ok(py.None().into_bound(py)),
        Value::Bool(switch) => switch.into_bound_py_any(py),
        Value::List(names) => names.into_bound_py_any(py),
        text => text.to_string().into_bound_py_any(py),
    }
}
