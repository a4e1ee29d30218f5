package ptahydb.engine.source.yql;

import java.util.List;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;

/** The rules of a family whose CREATE holds more than {@code WITH (key = value, ...)}. */
public interface YqlForm {

  /**
   * What a CREATE says before its body.
   *
   * @param replaces whether it says OR REPLACE, and not IF NOT EXISTS as well
   * @param database the absolute path that the command names, or empty
   * @param prefix the TablePathPrefix in force, ready to stand before a path
   */
  record Opening(boolean replaces, String database, String prefix) {

    /** A path that the statement names, from the database on. */
    public String resolve(String written) {
      return Paths.relative(database, Paths.under(prefix, written));
    }
  }

  /** Reads all that follows the object's name, as the settings that a YAML entry would state. */
  List<Entry> read(Cursor in, Opening opening);

  /** Whether CREATE OR REPLACE declares such an object too. */
  default boolean takesOrReplace() {
    return false;
  }
}
