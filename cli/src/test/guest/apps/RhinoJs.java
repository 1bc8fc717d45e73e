// libraries: rhino
// Stresses Rhino: JavaScript compiled to classes at run time, with closures, objects and strings.
import java.util.function.LongSupplier;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Scriptable;

public class RhinoJs implements LongSupplier {
    private static final String PROGRAM = """
            function generator(seed) {
              return limit => (seed = seed * 16807 % 2147483647) % limit;
            }

            function Board(size, random) {
              this.size = size;
              this.cells = Array.from({length: size * size}, () => random(3) === 0 ? 1 : 0);
            }
            Board.prototype.at = function (x, y) {
              const n = this.size;
              return this.cells[(y + n) % n * n + (x + n) % n];
            };
            Board.prototype.step = function () {
              this.cells = this.cells.map((alive, i) => {
                const x = i % this.size, y = Math.floor(i / this.size);
                let around = -alive;
                for (let dy = -1; dy <= 1; dy++) {
                  for (let dx = -1; dx <= 1; dx++) around += this.at(x + dx, y + dy);
                }
                return around === 3 || (alive && around === 2) ? 1 : 0;
              });
            };

            function anagrams(random) {
              const groups = new Map();
              for (let i = 0; i < 1000; i++) {
                let word = '';
                while (word.length < 4) word += 'aelnrst'.charAt(random(7));
                let key = word.split('').sort().join('');
                groups.set(key, (groups.get(key) || 0) + 1);
              }
              return Array.from(groups, entry => ({key: entry[0], count: entry[1]}))
                  .sort((a, b) => b.count - a.count || (a.key < b.key ? -1 : 1));
            }

            function run() {
              const random = generator(32);
              const board = new Board(20, random);
              for (let i = 0; i < 12; i++) board.step();
              const groups = JSON.parse(JSON.stringify(anagrams(random)));
              return [
                `alive ${board.cells.reduce((a, b) => a + b)}`,
                `groups ${groups.length} with doubles ${groups.filter(g => /(.)\\1/.test(g.key)).length}`,
                JSON.stringify(groups.slice(0, 2))
              ].join('\\n');
            }
            """;

    private final Scriptable scope;

    public RhinoJs() {
        try (Context context = enter()) {
            scope = context.initStandardObjects();
            context.evaluateString(scope, PROGRAM, "program.js", 1, null);
        }
    }

    public static void main(String[] args) {
        System.out.println(new RhinoJs().run());
    }

    @Override
    public long getAsLong() {
        return run().hashCode();
    }

    private static Context enter() {
        Context context = Context.enter();
        context.setLanguageVersion(Context.VERSION_ES6);
        return context;
    }

    private String run() {
        try (Context context = enter()) {
            Function function = (Function) scope.get("run", scope);
            return Context.toString(function.call(context, scope, scope, new Object[0]));
        }
    }
}
