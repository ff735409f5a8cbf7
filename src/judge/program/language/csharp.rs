//! C#. The compiler of a .NET SDK is called directly, so no project file and no network are needed.
//! If there is no SDK, Mono is used.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::classes::{compile_without_faulty, earlier_compilation};
use crate::disk::{listing, tree};
use crate::judge::program::build_dir::{BuildDir, joined, path_argument};
use crate::judge::program::built::Invocation;
use crate::judge::program::error::{BuildResult, first_that_works};

const PROGRAM: &str = "program.exe";

/// The namespaces that a new .NET project imports implicitly.
const IMPLICIT_USINGS: &str = "global using System; global using System.Collections.Generic;
    global using System.IO; global using System.Linq; global using System.Net.Http;
    global using System.Threading; global using System.Threading.Tasks;";

/// This configuration lets a program run on any .NET runtime that is installed.
const RUNTIME_CONFIG: &str = r#"{"runtimeOptions": {"rollForward": "LatestMajor",
    "framework": {"name": "Microsoft.NETCore.App", "version": "5.0.0"}}}"#;

pub fn build(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    // The compiler finds `Main` in any of its files. So a source that was part of an earlier
    // compilation would only give the same program again.
    if earlier_compilation(build_dir, main_file).is_some() {
        return Ok(None);
    }
    let sdk = newest_sdk(build_dir);
    let runtime = build_dir.tool(&[if sdk.is_some() { "dotnet" } else { "mono" }])?;
    let mut compile = |build_dir: &mut BuildDir, sources: &[PathBuf], folder: &Path| {
        let mut arguments = vec![joined("-out:", folder.join(PROGRAM)), "-warn:0".into()];
        arguments.extend(build_dir.optimises.then(|| "-optimize+".into()));
        arguments.extend(sources.iter().map(|source| path_argument(source).into()));
        match &sdk {
            Some(sdk) => compile_with_sdk(build_dir, sdk, &arguments, folder),
            None => compile_with_mono(build_dir, &arguments),
        }
    };
    // The compiler reports the later of two classes with one name, but the earlier of two `Main`s.
    // So `main_file` is tried as the first source, and then as the last.
    let (own, others) = (vec![main_file.to_owned()], build_dir.helpers(main_file, &["cs"]));
    let start_last = (!others.is_empty()).then(|| [&others[..], &own].concat());
    let built = first_that_works([own, others].concat(), start_last, |sources| {
        compile_without_faulty(build_dir, main_file, sources, &mut compile)
    });
    let folder = built?;
    let interpreter = vec![runtime.get_program().into()];
    Ok(Some(Invocation {
        interpreter,
        file: folder.join(PROGRAM),
        output_folder: Some(folder),
        ..Invocation::default()
    }))
}

fn compile_with_mono(build_dir: &mut BuildDir, arguments: &[OsString]) -> BuildResult<()> {
    let mut compiler = build_dir.tool(&["mcs"])?;
    compiler.arg("-r:System.Numerics").args(arguments);
    build_dir.run(compiler).map(drop)
}

fn compile_with_sdk(
    build_dir: &mut BuildDir,
    sdk: &Path,
    arguments: &[OsString],
    folder: &Path,
) -> BuildResult<()> {
    build_dir.write(folder.join("program.runtimeconfig.json"), RUNTIME_CONFIG)?;
    let references = build_dir.write("../references.rsp".into(), references(sdk)?)?;
    // The implicit usings can make a name in an older program ambiguous.
    first_that_works(IMPLICIT_USINGS, [""], |usings| {
        let mut compiler = build_dir.tool(&["dotnet"])?;
        compiler.arg(sdk.join("Roslyn/bincore/csc.dll")).args(["-nologo", "-preferreduilang:en"]);
        compiler.arg(joined("@", &references)).args(arguments);
        compiler.arg(build_dir.write("../usings.cs".into(), usings)?);
        build_dir.run(compiler).map(drop)
    })
}

/// `dotnet` lists its SDKs from old to new, each as `VERSION [FOLDER]`. It may have none.
fn newest_sdk(build_dir: &mut BuildDir) -> Option<PathBuf> {
    let mut dotnet = build_dir.tool(&["dotnet"]).ok()?;
    dotnet.arg("--list-sdks");
    let list = build_dir.run(dotnet).ok()?;
    let (version, folder) = list.lines().last()?.strip_suffix(']')?.split_once(" [")?;
    Some(Path::new(folder).join(version))
}

/// The flags that reference the standard library of an SDK, one on each line.
fn references(sdk: &Path) -> io::Result<String> {
    let major = |folder: &Path| Some(folder.file_name()?.to_str()?.split('.').next()?.to_owned());
    let packs = sdk.with_file_name("").with_file_name("packs").join("Microsoft.NETCore.App.Ref");
    let versions =
        fs::read_dir(&packs).map_err(tree::with_path(&packs))?.flatten().map(|entry| entry.path());
    let pack = versions.filter(|pack| major(pack) == major(sdk)).max().unwrap_or(packs).join("ref");
    let files = listing::files(&pack, |name| name.ends_with(".xml"))?;
    Ok(files.iter().map(|file| format!("-r:\"{}\"\n", pack.join(file).display())).collect())
}
