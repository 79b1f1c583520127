# Tests logging and namedtuple. Fault: part 2 is the cell of the last crash.
import logging
import sys
from collections import deque, namedtuple

logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(levelname)s %(message)s")
log = logging.getLogger(__name__)
Cart = namedtuple("Cart", "y x d n", defaults=[0])
rows = list(sys.stdin)
carts = [Cart(y, x, ">v<^".index(c)) for y, r in enumerate(rows) for x, c in enumerate(r) if c in ">v<^"]
crashes = []
while len(carts) > 1:
    queue, carts = deque(sorted(carts)), []
    while queue:
        c = queue.popleft()
        c = c._replace(x=c.x + (1, 0, -1, 0)[c.d], y=c.y + (0, 1, 0, -1)[c.d])
        if other := next((o for o in [*queue, *carts] if o[:2] == c[:2]), None):
            log.debug("%s hits %s", c, other)
            (queue if other in queue else carts).remove(other)
            crashes.append(c)
        elif rows[c.y][c.x] == "+":
            carts.append(c._replace(d=(c.d + c.n % 3 - 1) % 4, n=c.n + 1))
        else:
            carts.append(c._replace(d=c.d ^ {"/": 3, "\\": 1}.get(rows[c.y][c.x], 0)))
log.info("Part 1: %d,%d", crashes[0].x, crashes[0].y)
log.info("Part 2: %d,%d", crashes[-1].x, crashes[-1].y)
