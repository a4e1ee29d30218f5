package ptahydb.engine.lint.history;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import ptahydb.engine.lint.history.MigrationFile.Half;
import ptahydb.engine.source.yql.Paths;
import ptahydb.engine.statement.Reading;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.YqlFault;

/**
 * Walks every file over the history it would meet: an up file after the lower versions, a down file
 * after its own, and any other file over an empty database.
 */
public final class Replay {
  private static final Observer NOBODY = new Observer() {};

  private final List<MigrationFile> files;
  private final IntFunction<Observer> observers;
  private final History history = new History();

  private Replay(List<MigrationFile> files, IntFunction<Observer> observers) {
    this.files = files;
    this.observers = observers;
  }

  /** Asks for one observer a file, by the file's index, in the order of the replay. */
  public static void run(List<MigrationFile> files, IntFunction<Observer> observers) {
    var replay = new Replay(files, observers);
    SortedMap<Long, List<Integer>> versions = new TreeMap<>();
    for (int i = 0; i < files.size(); i++) {
      MigrationFile file = files.get(i);
      if (file.version() > 0 && file.half() != Half.NEITHER) {
        versions.computeIfAbsent(file.version(), _ -> new ArrayList<>()).add(i);
      } else {
        replay.observe(i);
      }
    }
    versions.values().forEach(replay::version);
  }

  private void version(List<Integer> indexes) {
    List<List<Reading>> ups = new ArrayList<>();
    for (int index : indexes) {
      if (files.get(index).half() == Half.UP) {
        ups.add(observe(index));
      }
    }
    ups.forEach(up -> walk(up, NOBODY));
    history.journal.commit();
    for (int index : indexes) {
      if (files.get(index).half() == Half.DOWN) {
        observe(index);
      }
    }
  }

  /** Leaves the history as it was. */
  @CanIgnoreReturnValue
  private List<Reading> observe(int index) {
    List<Reading> file = files.get(index).statements().get().stream().map(Reading::of).toList();
    walk(file, observers.apply(index));
    history.journal.rollback();
    return file;
  }

  private void walk(List<Reading> file, Observer observer) {
    var rebuilds = new Rebuilds(file, history);
    Optional<String> prefix = Optional.empty();
    for (int i = 0; i < file.size(); i++) {
      Reading reading = file.get(i);
      Cursor in = reading.statement().cursor();
      if (in.accept("PRAGMA", "TABLEPATHPREFIX")) {
        prefix = Optional.of(readablePrefix(in));
      }
      var step = new Step(i, reading, history, prefix, rebuilds.reach(i));
      observer.before(step);
      history.apply(reading, prefix, action -> observer.beforeAction(step, action));
      observer.after(step);
    }
    observer.atEnd();
  }

  private static String readablePrefix(Cursor in) {
    try {
      return Paths.prefix(in);
    } catch (YqlFault _) {
      return "";
    }
  }
}
