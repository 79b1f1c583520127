//! Families of maps that are hard on one part of the engine or another. The file grows about in
//! step with `size`.

use minecart::Generator;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub type Family = fn(usize) -> String;

/// Each with its name and its smaller size.
pub const FAMILIES: [(&str, Family, usize); 16] = [
    ("trains", trains, 1_000),
    ("upright_trains", |size| upright(&trains(size)), 1_000),
    ("uneven_trains", uneven_trains, 1_000),
    ("crossed_trains", crossed_trains, 1_000),
    ("open_trains", |size| head_on(size) + "\n", 2_500),
    ("tailgaters", tailgaters, 1_000),
    ("zigzags", |size| zigzags(size, '>'), 30_000),
    ("upright_zigzags", |size| upright(&zigzags(size, '>')), 30_000),
    ("opposed_zigzags", |size| zigzags(size, '<'), 10_000),
    ("two_loops", two_loops, 10_000),
    ("upright_loops", |size| upright(&two_loops(size)), 10_000),
    ("beads", beads, 10_000),
    ("islands", islands, 1_000),
    ("lattice", lattice, 10_000),
    ("loose_end", loose_end, 250_000),
    ("pile_up", pile_up, 10_000),
];

/// The same rails and carts, mirrored along the diagonal.
pub fn upright(text: &str) -> String {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mirrored = |symbol: u8| match "-|>v<^".find(char::from(symbol)) {
        Some(index) => char::from(b"|-v>^<"[index]),
        None => char::from(symbol),
    };
    let column = |x: usize| rows.iter().map(move |row| mirrored(*row.get(x).unwrap_or(&b' ')));
    (0..width).flat_map(|x| column(x).chain(['\n'])).collect()
}

fn rail(length: usize) -> String {
    "-".repeat(length)
}

/// `text`, cut short or lengthened with rail.
fn fitted(text: String, length: usize) -> String {
    (text + &rail(length))[..length].into()
}

/// A loop two rows high with `top` between its upper corners.
fn ring(top: &str) -> String {
    format!("/{top}\\\n\\{}/\n", rail(top.len()))
}

/// `count` carts, each with 1 to `most_gap` cells of rail after it.
fn scattered(cart: char, count: usize, most_gap: u32) -> String {
    let mut dice = Pcg32::new(count as u64, cart.into());
    (0..count)
        .map(|_| format!("{cart}{}", rail(1 + (dice.next_u32() % most_gap) as usize)))
        .collect()
}

fn head_on(size: usize) -> String {
    ">-".repeat(size) + &"<".repeat(size + 1)
}

/// Two trains that crash a pair at a time.
fn trains(size: usize) -> String {
    ring(&head_on(size))
}

fn uneven_trains(size: usize) -> String {
    ring(&(scattered('>', size, 20) + &scattered('<', size + 1, 9)))
}

/// The trains go through a junction every few cells, and are sent round a loop there.
fn crossed_trains(size: usize) -> String {
    let carts = scattered('>', size, 4) + &scattered('<', size + 1, 4);
    let stretches = carts.len().div_ceil(40);
    let top: String = (0..stretches)
        .map(|index| format!("{:-<40}+-+", &carts[40 * index..carts.len().min(40 * index + 40)]))
        .collect();
    let sidings = |piece: &str| format!("{:40}{piece}", "").repeat(stretches);
    format!(" {}\n/{top}\\\n|{}|\n\\{}/\n", sidings("/-\\"), sidings("\\-/"), rail(top.len()))
}

/// Bumper to bumper, which is safe until they turn south at the end of a long way west.
fn tailgaters(size: usize) -> String {
    ring(&(rail(4 * size) + &"<".repeat(2 * size + 1)))
}

/// Nine open lanes that share every curve with their neighbours. Nobody meets, and a cart derails.
/// The carts of every other lane are `odd_cart`.
fn zigzags(size: usize, odd_cart: char) -> String {
    let stretch = |middle: char| format!("/{middle}\\{}", "/\\".repeat(24));
    let (empty, count) = (stretch('-').repeat(2), size / 204);
    let lane = |y: usize| match (y % 2, odd_cart) {
        _ if y == 9 => empty.repeat(3 * count),
        (0, _) => (stretch('-') + &stretch('>')).repeat(count) + &empty.repeat(2 * count),
        (_, '>') => (stretch('>') + &stretch('-')).repeat(count) + &empty.repeat(2 * count),
        _ => empty.repeat(2 * count) + &(stretch('<') + &stretch('-')).repeat(count),
    };
    (0..10).map(|y| lane(y) + "\n").collect()
}

/// Two long loops that share a corner, where thousands of crashes come over billions of ticks.
fn two_loops(size: usize) -> String {
    let top = |length: usize| fitted(scattered('>', length / 8, 13), length);
    let (indent, below) = (" ".repeat(size + 1), rail(size + 1));
    format!("/{}\\\n\\{}/{}\\\n{indent}\\{below}/\n", top(size), rail(size), top(size + 1))
}

/// A chain of loops of many lengths, each with a few carts and a corner shared with the next.
fn beads(size: usize) -> String {
    let mut rows = [String::new(), String::new(), String::new()];
    for index in 0..size / 100 {
        let length = 40 + index * 37 % 120;
        let top = fitted(scattered('>', 1 + index % 3, 9), length);
        let (upper, lower, start) = (index % 2, index % 2 + 1, rows[1].len().saturating_sub(1));
        for (y, text) in [(upper, format!("/{top}\\")), (lower, format!("\\{}/", rail(length)))] {
            rows[y].truncate(start);
            let gap = " ".repeat(start - rows[y].len());
            rows[y] += &(gap + &text);
        }
    }
    rows.join("\n") + "\n"
}

/// Every cart on the smallest loop of its own.
fn islands(size: usize) -> String {
    ("/>\\".repeat(100) + "\n" + &"\\-/".repeat(100) + "\n").repeat(size / 100)
}

/// Junctions and curves at random in every cell, so that routes go through each many times.
/// Two carts on loops of their own make the run endless, so all routes must be searched.
fn lattice(size: usize) -> String {
    let half = (size.isqrt() / 2) | 1;
    let mut dice = Pcg32::new(size as u64, 0);
    let mut field = |cart: char| {
        let piece = |_| ['+', '+', '+', '/', '\\'][dice.next_u32() as usize % 5];
        format!("{}+{cart}+", (0..2 * half).map(piece).collect::<String>())
    };
    let rows = |y: usize| {
        let cart = if y.is_multiple_of(8) { '>' } else { '-' };
        format!("/{}\\\n\\{}/\n", field(cart), field('-'))
    };
    let edge = |left: char, right: char| {
        format!(" {}{left}-{right}\n", format!("{left}{right}").repeat(half))
    };
    edge('/', '\\')
        + &(0..half).map(rows).collect::<String>()
        + &edge('\\', '/')
        + &ring(">").repeat(2)
}

/// Empty loops above one loose rail, whose carts crash at once. The work is all in the reading.
fn loose_end(size: usize) -> String {
    let side = size.isqrt() as u32;
    Generator::new(1).size(side, side).carts(0).any_ending(true).generate().unwrap() + "->-<->--\n"
}

/// As many carts as the rails will take.
fn pile_up(size: usize) -> String {
    let side = size.isqrt() as u32;
    Generator::new(1).size(side, side).carts((size / 6) | 1).any_ending(true).generate().unwrap()
}
