//! Finding a map in a solver's files, and putting another in its place.

use minecart::Generator;
use minecart::check::{Embedding, MapFile};

#[test]
fn a_map_is_found_in_any_dress_and_another_put_in_its_place() {
    let (old, new) = ([r" /->\ ", r"/+-<+\", r"|\--/|", r"\----/"], [r"/><\", r"\--/"]);
    let dresses: [fn(&[&str]) -> String; 7] = [
        |rows| rows.join("\r\n"),
        |rows| format!("// a map\nconst map = String.raw`\n{}\n`;\n// the end", rows.join("\n")),
        |rows| format!("map = r\"\"\"{}\"\"\"\n", rows.join("\n")),
        |rows| {
            format!("var s = \"{}\";", rows.join("\n").replace('\\', r"\\").replace('\n', r"\n"))
        },
        |rows| {
            format!(
                "s =\n  \"{}\";",
                rows.join("\n").replace('\\', r"\\").replace('\n', "\\n\" +\n  \"")
            )
        },
        |rows| format!("text = <<~'MAP'\n    {}\n  MAP\n", rows.join("\n    ")),
        |rows| format!("val s = \"\"\"\n  |{}\n\"\"\".stripMargin", rows.join("\n  |")),
    ];
    for dress in dresses {
        let found = Embedding::find(&dress(&old)).unwrap_or_else(|| panic!("{}", dress(&old)));
        assert_eq!(found.map().to_string(), old.join("\n") + "\n");
        assert_eq!(found.with_map(&new.join("\n")), dress(&new));
    }
}

#[test]
fn an_example_just_above_the_input_stays_as_it_is() {
    let input = Generator::new(0).generate().unwrap();
    let code = |map: &str| {
        format!("test(r'/>-<\\\n\\->-/', '2,0')\ntext = r'{}'", map.trim_end_matches('\n'))
    };
    let other = Generator::new(1).generate().unwrap();
    assert_eq!(Embedding::find(&code(&input)).unwrap().with_map(&other), code(&other));
}

#[test]
fn our_map_is_escaped_in_a_string_that_would_eat_its_backslashes() {
    let map = "/>-<\\\n\\->-/";
    let files = [
        ("input.py", "TEXT = \"\"\"\\\n@\"\"\"", true),
        ("input.py", "TEXT = r\"\"\"\n@\"\"\"", false),
        ("input.js", "export default `\n@\n`", true),
        ("input.js", "export default String.raw`\n@\n`", false),
        ("input.go", "var text = `\n@\n`", false),
    ];
    for (path, code, is_escaped) in files {
        let file = MapFile::new(path.as_ref(), &code.replace('@', map)).unwrap();
        assert_eq!(file.embedding.with_map(map).contains(r"\\"), is_escaped, "{code}");
    }
}
