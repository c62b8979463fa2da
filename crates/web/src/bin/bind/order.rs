//! Sorts a module's functions by name. wasm-bindgen sorts them by size, which leaves the copies of
//! a generic function too far apart for gzip to notice that they are alike.

use std::collections::BTreeMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// The same module in that order, without its names or any other custom section.
pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Imported functions are numbered first, and keep their numbers.
struct Order {
    imported: u32,
    /// Each function's new number, by its old one.
    new: BTreeMap<u32, u32>,
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self, Error> {
        let (mut imported, mut defined, mut names) = (0, 0, BTreeMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(functions) => defined = functions.count(),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut old = Vec::from_iter(imported..imported + defined);
        old.sort_by_key(|function| names.get(function));
        Ok(Self { imported, new: old.into_iter().zip(imported..).collect() })
    }

    /// Sorts a section that has one entry for each function that the module defines.
    fn sorted<T>(
        &self,
        section: impl IntoIterator<Item = wasmparser::Result<T>>,
    ) -> Result<Vec<T>, Error> {
        let numbered = (self.imported..).zip(section).map(|(old, it)| Ok((self.new[&old], it?)));
        Ok(numbered.collect::<Result<BTreeMap<_, _>, Error>>()?.into_values().collect())
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>, Error> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(Vec::new()) };
    for part in parts {
        if let Name::Function(names) = part? {
            return names.into_iter().map(|it| Ok(it.map(|it| (it.index, it.name))?)).collect();
        }
    }
    Ok(Vec::new())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        for signature in self.sorted(section)? {
            functions.function(signature);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        self.sorted(section)?.into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
