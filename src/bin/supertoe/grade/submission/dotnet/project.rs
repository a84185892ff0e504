//! A project file, as far as it tells which project is the program.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use quick_xml::events::Event;
use quick_xml::{Reader, escape};

/// How the packages, SDKs and namespaces for tests start, in lower case.
const TEST_PACKAGES: [&str; 7] = [
    "microsoft.net.test",
    "microsoft.visualstudio.qualitytools",
    "microsoft.visualstudio.testtools",
    "mstest",
    "nunit",
    "tunit",
    "xunit",
];

/// What a project for .NET Framework keeps when it is written anew: properties, and then items.
const KEPT_PROPERTIES: [&str; 4] =
    ["OutputType", "RootNamespace", "StartupObject", "AllowUnsafeBlocks"];
const KEPT_ITEMS: [&str; 2] = ["Compile", "ProjectReference"];

pub fn is_for_tests(name: &str) -> bool {
    TEST_PACKAGES.iter().any(|start| name.to_lowercase().starts_with(start))
}

pub struct Project {
    pub path: PathBuf,
    /// Each element's name and value. That is its text, its `Include`, or its `Sdk`. It is kept as
    /// XML has it, with any entities.
    elements: Vec<(String, String)>,
}

impl Project {
    pub fn is_at(path: &Path) -> bool {
        let kinds = ["csproj", "fsproj", "vbproj"];
        path.extension().is_some_and(|it| kinds.iter().any(|kind| it.eq_ignore_ascii_case(kind)))
    }

    /// A damaged file is read up to the damage, which its build will name.
    pub fn parse(path: PathBuf, text: &str) -> Self {
        let mut reader = Reader::from_str(text);
        let mut elements = Vec::<(String, String)>::new();
        let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
        loop {
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => {
                    let attribute = |name| tag.try_get_attribute(name).ok().flatten();
                    let value =
                        attribute("Include").or_else(|| attribute("Sdk")).map(|it| it.value);
                    let name = string(tag.local_name().as_ref());
                    elements.push((name, string(&value.unwrap_or_default())));
                }
                Ok(Event::Text(text)) => {
                    if let Some((_, value)) = elements.last_mut()
                        && value.is_empty()
                    {
                        *value = string(&text);
                    }
                }
                Ok(Event::Eof) | Err(_) => return Self { path, elements },
                Ok(_) => {}
            }
        }
    }

    pub fn values(&self, element: &str) -> impl Iterator<Item = &str> {
        let named =
            self.elements.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(element));
        named.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }

    /// The folder that holds it, from the submission's.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub fn is_executable(&self) -> bool {
        self.values("OutputType").any(|kind| kind.to_lowercase().ends_with("exe"))
    }

    pub fn has_tests(&self) -> bool {
        let names =
            ["Project", "PackageReference", "Reference"].map(|element| self.values(element));
        names.into_iter().flatten().any(is_for_tests)
    }

    /// Whether it builds on `other`, as a project of tests does on the program.
    pub fn refers_to(&self, other: &Self) -> bool {
        self.values("ProjectReference").any(|path| {
            let name = path.rsplit(['/', '\\']).next().and_then(|name| escape::unescape(name).ok());
            name.zip(other.path.file_name())
                .is_some_and(|(name, other)| other.eq_ignore_ascii_case(&*name))
        })
    }

    /// Its `text`, made fit for the SDK and for a system where letter case counts. It is the one at `path`
    /// among the submission's `files`.
    pub fn adapted(&self, text: String, path: &Path, files: &[PathBuf]) -> String {
        let folder = path.parent().unwrap_or(path);
        let includes = KEPT_ITEMS.iter().flat_map(|item| self.values(item));
        includes.fold(self.modernised().unwrap_or(text), |text, include| {
            match respelled(include, folder, files) {
                Some(right) => text.replace(&format!("\"{include}\""), &format!("\"{right}\"")),
                None => text,
            }
        })
    }

    /// The same project for the SDK, if this is one for .NET Framework.
    fn modernised(&self) -> Option<String> {
        let has_sdk = self.elements.first().is_some_and(|(_, sdk)| !sdk.is_empty())
            || self.elements.iter().any(|(name, _)| name == "Sdk" || name == "TargetFramework");
        let lines = |names: &[&str], line: fn(&str, &str) -> String| -> String {
            names
                .iter()
                .flat_map(|name| self.values(name).map(move |value| line(name, value)))
                .collect()
        };
        let properties = lines(&KEPT_PROPERTIES, |name, value| format!("<{name}>{value}</{name}>"));
        let items = lines(&KEPT_ITEMS, |name, value| format!(r#"<{name} Include="{value}" />"#));
        (!has_sdk && !items.is_empty()).then(|| {
            format!(
                r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{properties}
                <EnableDefaultItems>false</EnableDefaultItems>
                <GenerateAssemblyInfo>false</GenerateAssemblyInfo><Deterministic>false</Deterministic>
                </PropertyGroup><ItemGroup>{items}</ItemGroup></Project>"#
            )
        })
    }
}

/// The path `include` from `folder` as it is spelled among the `files`, if only letter case sets them apart.
fn respelled(include: &str, folder: &Path, files: &[PathBuf]) -> Option<String> {
    let steps: Vec<_> = include.split(['/', '\\']).collect();
    let (up, down) = steps.split_at(steps.iter().take_while(|step| **step == "..").count());
    let (start, down) = (folder.ancestors().nth(up.len())?, down.join(MAIN_SEPARATOR_STR));
    let inner = files.iter().filter_map(|file| file.strip_prefix(start).ok()?.to_str());
    let alike = inner.filter(|inner| inner.eq_ignore_ascii_case(&down));
    Some("../".repeat(up.len()) + alike.max_by_key(|inner| *inner == down)?)
}
