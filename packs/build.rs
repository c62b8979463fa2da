//! Turns the art, which is kept as text, into ordinary packs: a manifest and PNG files.
//!
//! A pack's folder holds `pack.toml` without its sprites, `palette.txt`, and GAME.txt for each game.
//! Those are paragraphs of these lines, and of `#` comments:
//!
//! - `colour L #rrggbb[aa]` gives the letter L a colour. `.` is always clear.
//! - `outline #...` and `shadow #...` give the colours that are put round and under a figure.
//! - `sprite GAME.NAME` is followed by rows of letters. Images side by side are variants.
//! - `sprite GAME.NAME figure` is two pixels narrower than a tile, and gets its outline and shadow.
//! - `sprite GAME.NAME joined` is the five shapes of a wall, as docs/formats.md describes them.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const PACKS: [&str; 2] = ["meadow", "contrast"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Rgba = [u8; 4];
type Image = Vec<Vec<Rgba>>;
type Palette = BTreeMap<String, Rgba>;

const CLEAR: Rgba = [0; 4];

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut code = String::from("&[");
    for name in PACKS {
        println!("cargo::rerun-if-changed={name}");
        write!(code, "BuiltIn {{ name: {name:?}, files: &[")?;
        for (path, bytes) in pack(Path::new(name))? {
            write!(code, "({path:?}, b\"{}\"),", bytes.escape_ascii())?;
        }
        code += "] },";
    }
    Ok(fs::write(out.join("packs.rs"), code + "]")?)
}

fn pack(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let palette = palette(&fs::read_to_string(folder.join("palette.txt"))?)?;
    let mut manifest = fs::read_to_string(folder.join("pack.toml"))?;
    let mut sheets: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    sheets
        .retain(|path| path.extension() == Some("txt".as_ref()) && !path.ends_with("palette.txt"));
    sheets.sort();
    let mut files = BTreeMap::new();
    manifest += "\n[sprites]\n";
    for sheet in sheets {
        for paragraph in fs::read_to_string(&sheet)?.split("\n\n") {
            let lines: Vec<_> = paragraph.lines().filter(|line| !line.starts_with('#')).collect();
            if let [heading, rows @ ..] = &lines[..] {
                manifest += &sprite(heading, rows, &palette, &mut files)
                    .map_err(|why| format!("{}, {heading}: {why}", sheet.display()))?;
            }
        }
    }
    files.insert("pack.toml".into(), manifest.into_bytes());
    Ok(files)
}

fn palette(text: &str) -> Result<Palette> {
    let mut palette = Palette::from([(".".into(), CLEAR)]);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, hex) = line.split_once(" #").ok_or(format!("`{line}` gives no colour"))?;
        let rgba = u32::from_str_radix(&format!("{hex:f<8}"), 16)?.to_be_bytes();
        palette.insert(name.trim_start_matches("colour ").into(), rgba);
    }
    Ok(palette)
}

/// Adds a sprite's PNG files to `files`, and returns its line of the manifest.
fn sprite(
    heading: &str,
    rows: &[&str],
    palette: &Palette,
    files: &mut BTreeMap<String, Vec<u8>>,
) -> Result<String> {
    let (key, images, joined) = match heading.split(' ').collect::<Vec<_>>()[..] {
        ["sprite", key] => (key, images(rows, palette)?, false),
        ["sprite", key, "figure"] => {
            let bare = images(rows, palette)?;
            (key, bare.iter().map(|bare| figure(bare, palette)).collect(), false)
        }
        ["sprite", key, "joined"] => {
            let strip: Vec<_> = rows.iter().map(|row| row.replace(' ', "")).collect();
            (key, images(&strip, palette)?, true)
        }
        _ => return Err("expected `sprite KEY`, and then `figure`, `joined` or nothing".into()),
    };
    let mut paths = Vec::new();
    for (number, image) in (1..).zip(&images) {
        let suffix = if images.len() > 1 { format!("-{number}") } else { String::new() };
        let path = format!("{}{suffix}.png", key.replace('.', "/"));
        files.insert(path.clone(), png(image)?);
        paths.push(path);
    }
    Ok(match &paths[..] {
        [path] if joined => format!("{key} = {{ joined = {path:?} }}\n"),
        [path] => format!("{key} = {path:?}\n"),
        paths => format!("{key} = {paths:#?}\n"),
    })
}

fn images(rows: &[impl AsRef<str>], palette: &Palette) -> Result<Vec<Image>> {
    let widths = |row: &str| row.split(' ').map(str::len).collect::<Vec<_>>();
    let expected = widths(rows.first().ok_or("it has no rows")?.as_ref());
    let mut images = vec![Image::new(); expected.len()];
    for row in rows.iter().map(AsRef::as_ref) {
        if widths(row) != expected {
            return Err(format!("`{row}` is not as wide as the first row").into());
        }
        for (image, letters) in images.iter_mut().zip(row.split(' ')) {
            let colour = |letter: char| palette.get(&letter.to_string()).copied();
            let colours = letters.chars().map(colour).collect::<Option<_>>();
            image.push(colours.ok_or(format!("`{letters}` has a letter with no colour"))?);
        }
    }
    Ok(images)
}

/// Stands `bare` near the bottom of a tile, with an outline round it and a shadow under it.
fn figure(bare: &Image, palette: &Palette) -> Image {
    let shadow = palette.get("shadow").copied();
    let (rows, width) = (bare.len() as i32, bare[0].len() as i32 + 2);
    let below = if shadow.is_some() { 2 } else { 1 };
    let height = width.max(1 + rows + below);
    let top = height - below - rows;
    let at = |x: i32, y: i32| {
        let row = bare.get(usize::try_from(y - top).ok()?)?;
        row.get(usize::try_from(x - 1).ok()?).copied().filter(|&pixel| pixel != CLEAR)
    };
    let filled: Vec<_> = (0..width).filter(|&x| (0..height).any(|y| at(x, y).is_some())).collect();
    let (left, right) = (filled.first().map_or(0, |x| x - 1), filled.last().map_or(0, |x| x + 1));
    let pixel = |x: i32, y: i32| {
        let touches = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| at(x, y));
        let outline = palette.get("outline").filter(|_| touches.iter().any(Option::is_some));
        let inset = [2, 0, 0, 1].get((height - 1 - y) as usize);
        let shaded = inset.is_some_and(|inset| (left + inset..=right - inset).contains(&x));
        at(x, y).or(outline.copied()).or(shadow.filter(|_| shaded)).unwrap_or(CLEAR)
    };
    (0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect()
}

fn png(image: &Image) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image[0].len() as u32, image.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(image.concat().as_flattened())?;
    Ok(bytes)
}
