//! A solver with one of the usual mistakes, for trying out `minecart judge`.
//! It reads a map from standard input.

use std::io;

struct Cart {
    x: i32,
    y: i32,
    dx: i32,
    dy: i32,
    junctions: u32,
    crashed: bool,
}

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let mut carts = Vec::new();
    for (y, row) in (0..).zip(&rows) {
        for (x, symbol) in (0..).zip(*row) {
            if let Some(index) = b"^>v<".iter().position(|cart| cart == symbol) {
                let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][index];
                carts.push(Cart { x, y, dx, dy, junctions: 0, crashed: false });
            }
        }
    }

    while carts.len() > 1 {
        for index in 0..carts.len() {
            if carts[index].crashed {
                continue;
            }
            let (x, y) = carts[index].advance(&rows);
            let is_here = |cart: &Cart| !cart.crashed && (cart.x, cart.y) == (x, y);
            if carts.iter().filter(|cart| is_here(cart)).count() > 1 {
                println!("crash at {x},{y}");
                carts.iter_mut().filter(|cart| is_here(cart)).for_each(|cart| cart.crashed = true);
            }
        }
        carts.retain(|cart| !cart.crashed);
    }
    carts.iter().for_each(|cart| println!("last cart at {},{}", cart.x, cart.y));
    Ok(())
}

impl Cart {
    fn advance(&mut self, rows: &[&[u8]]) -> (i32, i32) {
        let (dx, dy) = (self.dx, self.dy);
        (self.x, self.y) = (self.x + dx, self.y + dy);
        let symbol = rows[self.y as usize][self.x as usize];
        (self.dx, self.dy) = match symbol {
            b'/' => (-dy, -dx),
            b'\\' => (dy, dx),
            b'+' => [(dy, -dx), (dx, dy), (-dy, dx)][self.junctions as usize % 3],
            _ => (dx, dy),
        };
        self.junctions += u32::from(symbol == b'+');
        (self.x, self.y)
    }
}
