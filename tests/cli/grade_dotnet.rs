//! `grade`, on .NET projects as students hand them in.

use std::fs;
use std::path::Path;

use predicates::str::contains;
use serde_json::Value;

use crate::grade::AMPLE_TIME;
use crate::grade_zips::write_zip;
use crate::support::{has, objects, run_in, supertoe, texts};

const GAME: &str = include_str!("../programs/Game.cs");
const MAIN: &str = "class Program { static int Main(string[] args) => Game.Play(args); }";
const TEST: &str =
    "using Xunit;\npublic class Check {\n  [Fact]\n  public void Works() { Assert.True(true); }\n}";
const ASSEMBLY_INFO: &str = r#"[assembly: System.Reflection.AssemblyVersion("1.0.0.0")]"#;
const XUNIT: &str = r#"<PackageReference Include="xunit" Version="2.4.1" />"#;
const EXE: &str = "<OutputType>Exe</OutputType>";

const FRAMEWORK_PROJECT: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<Project ToolsVersion="15.0" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <PropertyGroup><OutputType>Exe</OutputType><TargetFrameworkVersion>v4.7.2</TargetFrameworkVersion></PropertyGroup>
  <ItemGroup>
    <Reference Include="System.Core" />
    <ProjectReference Include="..\Rules\Rules.csproj"><Project>{6F1B2C3D-0000-4000-8000-000000000001}</Project></ProjectReference>
    <Compile Include="Program.cs" /><Compile Include="game.cs" /><Compile Include="Properties\AssemblyInfo.cs" />
  </ItemGroup>
  <Import Project="$(MSBuildToolsPath)\Microsoft.CSharp.targets" />
</Project>"#;

fn project(framework: &str, properties: &str, items: &str) -> String {
    format!(
        "\u{FEFF}<Project Sdk=\"Microsoft.NET.Sdk\">\r\n<PropertyGroup><TargetFramework>{framework}</TargetFramework>\
         {properties}</PropertyGroup>\r\n<ItemGroup>{items}</ItemGroup>\r\n</Project>"
    )
}

fn write_folder(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
}

fn grades(folder: &Path, arguments: &[&str]) -> Vec<Value> {
    let options = ["grade", AMPLE_TIME, "--build-timeout=10m", "--only=example", "--format=json"];
    objects(&texts(&run_in(folder, &[&options[..], arguments].concat())).0)
}

#[test]
fn working_programs_are_built_however_they_are_handed_in() {
    if !has("dotnet") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let class = folder.path();
    let reference = |path| format!(r#"<ProjectReference Include="{path}" />"#);
    let solution = [
        ("Lab 3/global.json", r#"{"sdk": {"version": "3.1.100"}}"#),
        (
            "Lab 3/App/App.csproj",
            &project("netcoreapp3.1", EXE, &reference(r"..\rules\Rules.csproj")),
        ),
        ("Lab 3/App/Program.cs", MAIN),
        ("Lab 3/App/._Program.cs", "\0\u{5}\u{16}\u{7}"),
        ("Lab 3/App/obj/Debug/App.AssemblyInfo.cs", ASSEMBLY_INFO),
        ("Lab 3/App/obj/project.assets.json", "{}"),
        ("Lab 3/Rules/Rules.csproj", &project("netstandard2.0", "", "")),
        ("Lab 3/Rules/ConcreteStateX.cs", GAME),
        (
            "Lab 3/Checks/Checks.csproj",
            &project("net6.0", EXE, &(reference(r"..\App\App.csproj") + XUNIT)),
        ),
        (
            "Lab 3/App.Tests/App.Tests.csproj",
            &project("net6.0", EXE, &reference(r"..\App\App.csproj")),
        ),
        ("Lab 3/App.Tests/Program.cs", r#"System.Console.WriteLine("All tests pass");"#),
        ("Lab 3/Checks/Usings.cs", "global using Xunit;"),
        ("Lab 3/Checks/Check.cs", TEST),
        ("__MACOSX/Lab 3/App/._App.csproj", "\0\u{5}"),
    ];
    write_zip(&class.join("solution.zip"), &solution);
    let pinned =
        format!("{EXE}<RuntimeIdentifier>win-x86</RuntimeIdentifier><PublishAot>true</PublishAot>");
    let with_tests = [
        ("Game.csproj", &*project("net5.0", &pinned, XUNIT)),
        ("Program.cs", &format!("using Xunit;\n{MAIN}")),
        ("Game.cs", GAME),
        ("Check.cs", TEST),
        ("OneLine.cs", "using Xunit; class OneLine { [Fact] public void Works() { } }"),
        ("Helper.cs", "using Xunit;\nclass Helper { void Same(int a) => Assert.Equal(a, a); }"),
    ];
    write_folder(&class.join("O'Hara, Zoë; 100%"), &with_tests);
    let framework = [
        ("Old/Old.csproj", FRAMEWORK_PROJECT),
        ("Old/Program.cs", &format!("using System.Runtime.Remoting.Messaging;\n{MAIN}")),
        ("Old/Game.cs", &format!("/*\n[Test] by hand\n*/\n{GAME}")),
        ("Old/Unlisted.cs", "an old draft"),
        ("Old/Properties/AssemblyInfo.cs", ASSEMBLY_INFO),
        ("Rules/Rules.csproj", &project("net48", "", "")),
    ];
    write_zip(&class.join("moodle/lab.zip"), &framework);
    write_folder(
        &class.join("loose"),
        &[("Program.cs", "return Game.Play(args);"), ("Game.cs", GAME), ("Info.cs", ASSEMBLY_INFO)],
    );
    fs::write(class.join("canvas.cs"), format!("{GAME}\n{MAIN}")).unwrap();

    let names = ["solution.zip", "O'Hara, Zoë; 100%", "moodle", "loose", "canvas.cs"];
    let grades = grades(class, &names);
    assert!(grades.len() == 5 && grades.iter().all(|grade| grade["passed"] == true), "{grades:#?}");
    assert_eq!(fs::read_dir(class.join("loose")).unwrap().count(), 3);
}

#[test]
fn a_project_from_visual_studio_means_what_it_did_there() {
    if !has("dotnet") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let data = r#"<None Update="data.txt" CopyToOutputDirectory="Always" />"#;
    let target = r#"<Target Name="PostBuild" AfterTargets="PostBuildEvent"><Exec Command="xcopy a b" /></Target>"#;
    let project =
        project("net8.0", EXE, data).replace("</Project>", &format!("{target}</Project>"));
    let ann = folder.path().join("ann");
    write_folder(&ann, &[("Lab.csproj", &project), ("Game.cs", GAME), ("data.txt", "1")]);
    let latin_1 = b"class Program {
        static string field = \"1\";
        static string V\xE4rde { get { return field; } }
        static int Main(string[] args) => System.IO.File.ReadAllText(\"data.txt\") == V\xE4rde ? Game.Play(args) : 1;
    }";
    fs::write(ann.join("Program.cs"), latin_1).unwrap();
    let grade = &grades(folder.path(), &["ann"])[0];
    assert_eq!(grade["passed"], true, "{grade}");
}

#[test]
fn a_build_that_fails_names_the_students_own_file_and_what_was_left_out() {
    if !has("dotnet") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    write_folder(
        &folder.path().join("ann"),
        &[
            ("Game.csproj", &project("net8.0", EXE, XUNIT)),
            ("Program.cs", MAIN),
            ("Check.cs", TEST),
        ],
    );
    let grade = &grades(folder.path(), &["ann"])[0];
    assert_eq!(grade["review"], "not-built");
    let output = grade["build_output"].as_str().unwrap();
    assert!(output.starts_with("ann/Program.cs(1,"), "{output}");
    assert!(output.contains("without xunit.") && output.ends_with("without Check.cs."), "{output}");
}

#[test]
fn dotnet_works_in_a_template() {
    if !has("dotnet") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let project = project("net$(BundledNETCoreAppTargetFrameworkVersion)", EXE, "");
    write_folder(
        &folder.path().join("ann"),
        &[("Lab.csproj", &project), ("Program.cs", MAIN), ("Game.cs", GAME)],
    );
    let build = "--build=dotnet build {} --output out -p:UseAppHost=false";
    let grade = &grades(folder.path(), &["ann", build, "--run=dotnet out/Lab.dll"])[0];
    assert_eq!(grade["passed"], true, "{grade}");
}

#[test]
fn two_programs_or_no_sdk_get_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let program = project("net8.0", EXE, "");
    write_folder(
        &folder.path().join("ann"),
        &[("New/A.csproj", &program), ("Old/B.csproj", &program)],
    );
    run_in(&folder, &["grade", "ann"]).code(1).stdout(contains("New/A.csproj and Old/B.csproj"));
    let mut without_sdk = supertoe(&["grade", "ann/New"]);
    without_sdk
        .env("PATH", "")
        .current_dir(&folder)
        .assert()
        .code(2)
        .stderr(contains("not on the PATH"));
}
