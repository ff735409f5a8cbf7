//! Java.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::classes::{compile_without_faulty, earlier_compilation};
use crate::judge::program::build_dir::BuildDir;
use crate::judge::program::built::Invocation;
use crate::judge::program::compiler_output::CompilerOutput;
use crate::judge::program::error::{BuildError, BuildResult};

/// These make the JVM start quickly, and stay within the memory limit on a machine of any size.
const JVM_FLAGS: [&str; 5] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmx640m"];

pub fn build(build_dir: &mut BuildDir, main_file: &Path) -> BuildResult<Option<Invocation>> {
    let jvm = build_dir.tool(&["java"])?.get_program().to_owned();
    let sources = [vec![main_file.into()], build_dir.helpers(main_file, &["java"])].concat();
    let folder = match earlier_compilation(build_dir, main_file) {
        Some(compilation) => {
            build_dir.duplicates = compilation.duplicates;
            compilation.folder
        }
        None => compile_without_faulty(build_dir, main_file, sources, &mut compile)?,
    };
    let Some(class) = main_class(build_dir, main_file, &folder)? else { return Ok(None) };
    let full_compiler = build_dir.optimises.then_some("-XX:TieredStopAtLevel=4");
    let flags = JVM_FLAGS.into_iter().chain(full_compiler).chain(["-Duser.home=.", "-cp"]);
    let flags = flags.map(OsString::from);
    let interpreter = [jvm].into_iter().chain(flags).collect();
    Ok(Some(Invocation {
        interpreter,
        file: folder.clone(),
        arguments: vec![class],
        output_folder: Some(folder),
        ..Invocation::default()
    }))
}

/// The compiler requires a file to be named after its public class, but downloads are often
/// renamed. So if the compiler asks for other names, it gets a second try with those.
fn compile(build_dir: &mut BuildDir, sources: &[PathBuf], folder: &Path) -> BuildResult<()> {
    const REQUEST: &str = "should be declared in a file named ";
    let text = match compile_copies(build_dir, sources, folder, |_| None) {
        Err(BuildError::Rejected(output)) if output.text.contains(REQUEST) => output.text,
        result => return result,
    };
    compile_copies(build_dir, sources, folder, |source| {
        let mut lines =
            text.lines().filter(|line| line.starts_with(&format!("{}:", source.display())));
        lines.find_map(|line| Some(line.split_once(REQUEST)?.1.into()))
    })
}

/// Compiles copies of the sources. A byte-order mark is dropped, since the compiler refuses it.
fn compile_copies(
    build_dir: &mut BuildDir,
    sources: &[PathBuf],
    folder: &Path,
    new_name: impl Fn(&Path) -> Option<PathBuf>,
) -> BuildResult<()> {
    let (mut copies, mut encoding) = (Vec::new(), "UTF-8");
    for source in sources {
        let bytes = build_dir.read(source)?;
        if str::from_utf8(&bytes).is_err() {
            encoding = "ISO-8859-1";
        }
        let own_name = Path::new(source.file_name().unwrap_or_default()).with_extension("java");
        let name = new_name(source).unwrap_or(own_name);
        let copy = build_dir.new_folder()?.join(&name);
        build_dir.cache.java_names.insert(source.clone(), name);
        copies.push(
            build_dir.write(copy, bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))?,
        );
    }
    let mut compiler = build_dir.tool(&["javac"])?;
    compiler.args(JVM_FLAGS.map(|flag| format!("-J{flag}"))).arg("-J-Duser.language=en");
    compiler.args(["-nowarn", "-encoding", encoding, "-d"]).arg(folder).args(&copies);
    let mut result = build_dir.run(compiler).map(drop);
    if let Err(BuildError::Rejected(CompilerOutput { text, .. })) = &mut result {
        for (copy, source) in copies.iter().zip(sources) {
            *text = text.replace(&*copy.to_string_lossy(), &source.to_string_lossy());
        }
    }
    result
}

/// Finds a class that was compiled from `main_file` and that mentions `main`. Such a class might
/// only call another class's `main`. In that case the probe finds that it does not play.
fn main_class(
    build_dir: &BuildDir,
    main_file: &Path,
    folder: &Path,
) -> io::Result<Option<OsString>> {
    let Some(compiled_name) = build_dir.cache.java_names.get(main_file) else { return Ok(None) };
    let source_name = compiled_name.as_os_str().as_encoded_bytes();
    let mut classes = Vec::new();
    for file in build_dir.list(folder, |_| false)? {
        let bytes = build_dir.read(&folder.join(&file))?;
        if has_constant(&bytes, b"main") && has_constant(&bytes, source_name) {
            classes.push(file.with_extension(""));
        }
    }
    let (path, name) = (main_file.with_extension(""), compiled_name.file_stem());
    let class =
        classes.iter().min_by_key(|class| (!path.ends_with(class), class.file_name() != name));
    Ok(class.map(|class| class.to_string_lossy().replace(['/', '\\'], ".").into()))
}

/// A class file stores each name that it uses as two bytes of length, followed by the name.
fn has_constant(class: &[u8], name: &[u8]) -> bool {
    let constant = [&(name.len() as u16).to_be_bytes(), name].concat();
    class.windows(constant.len()).any(|window| window == constant)
}
