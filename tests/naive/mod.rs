//! The puzzle played in the most obvious way. It shares no code with the engine, and is the oracle
//! for the tests, the benchmarks and the fuzzer.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cart {
    pub id: u32,
    pub x: i64,
    pub y: i64,
    pub dx: i64,
    pub dy: i64,
    /// Junctions passed, modulo 3.
    pub junctions: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    pub tick: u64,
    pub x: i64,
    pub y: i64,
    pub carts: [u32; 2],
}

#[derive(Clone, Debug)]
pub struct Naive {
    rows: Vec<Vec<u8>>,
    pub tick: u64,
    pub carts: Vec<Cart>,
    pub crashes: Vec<Crash>,
    /// The number of the cart that ran off the rails in the present tick.
    pub derailed: Option<u32>,
}

impl Naive {
    pub fn new(text: &str) -> Self {
        let lines = text.lines().skip_while(|line| line.is_empty());
        let mut rows: Vec<Vec<u8>> = lines.map(|line| line.bytes().collect()).collect();
        let mut carts = Vec::new();
        for (y, row) in (0..).zip(&mut rows) {
            for (x, symbol) in (0..).zip(row) {
                let (dx, dy) = match *symbol {
                    b'^' => (0, -1),
                    b'v' => (0, 1),
                    b'<' => (-1, 0),
                    b'>' => (1, 0),
                    _ => continue,
                };
                *symbol = if dx == 0 { b'|' } else { b'-' };
                carts.push(Cart { id: carts.len() as u32, x, y, dx, dy, junctions: 0 });
            }
        }
        Self { rows, tick: 0, carts, crashes: Vec::new(), derailed: None }
    }

    /// Plays until fewer than two carts are left, one derails or `max_tick` has been played.
    pub fn run(&mut self, max_tick: u64) {
        while self.carts.len() > 1 && self.derailed.is_none() && self.tick < max_tick {
            self.play_tick();
        }
    }

    pub fn play_tick(&mut self) {
        self.tick += 1;
        let mut order = self.carts.clone();
        order.sort_by_key(|cart| (cart.y, cart.x));
        for mut cart in order {
            let Some(index) = self.carts.iter().position(|other| other.id == cart.id) else {
                continue;
            };
            let (x, y) = (cart.x + cart.dx, cart.y + cart.dy);
            if let Some(&hit) = self.carts.iter().find(|other| (other.x, other.y) == (x, y)) {
                let carts = [cart.id.min(hit.id), cart.id.max(hit.id)];
                self.crashes.push(Crash { tick: self.tick, x, y, carts });
                self.carts.retain(|other| !carts.contains(&other.id));
                continue;
            }
            let (dx, dy) = (cart.dx, cart.dy);
            let symbol = self.rows.get(y as usize).and_then(|row| row.get(x as usize));
            (cart.dx, cart.dy) = match symbol {
                Some(b'-') if dy == 0 => (dx, dy),
                Some(b'|') if dx == 0 => (dx, dy),
                Some(b'/') => (-dy, -dx),
                Some(b'\\') => (dy, dx),
                Some(b'+') => {
                    cart.junctions = (cart.junctions + 1) % 3;
                    [(-dy, dx), (dy, -dx), (dx, dy)][usize::from(cart.junctions)]
                }
                _ => {
                    self.derailed = Some(cart.id);
                    return;
                }
            };
            self.carts[index] = Cart { x, y, ..cart };
        }
    }
}
