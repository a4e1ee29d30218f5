package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeObject;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.yql.ObjectStatement;
import ptahydb.sandbox.yql.Setting;

/**
 * What a statement on an object with options does to the tree. A kind says what it takes, what the
 * object then is, and what stands in the way.
 */
abstract class ObjectKeeper<T extends SchemeObject> {

  final SchemeTree tree;
  final Release release;
  private final Class<T> kind;

  ObjectKeeper(SchemeTree tree, Release release, Class<T> kind) {
    this.tree = tree;
    this.release = release;
    this.kind = kind;
  }

  /** Refuses the statement on a server that does not have it. */
  abstract void requireSupport(ObjectStatement statement);

  /**
   * The object that the statement leaves.
   *
   * @param options the stated ones under names in upper case, and in the statement's order
   */
  abstract T define(ObjectStatement statement, Map<String, SettingValue> options, Optional<T> held);

  SchemePath pathOf(ObjectStatement statement) {
    return statement.path();
  }

  void requireUnused(SchemePath path) {}

  /** What the server does to a new object. */
  void created(SchemePath path) {}

  static SettingValue take(Map<String, SettingValue> options, String name) {
    return Optional.ofNullable(options.remove(name))
        .orElseThrow(() -> new Failure(GENERIC_ERROR, name + " requires key"));
  }

  /** Refuses the options that nothing has taken. */
  static void requireNone(Map<String, SettingValue> options) {
    for (SettingValue option : options.values()) {
      throw option.unknown();
    }
  }

  final Runnable compile(ObjectStatement statement, Expressions expressions) {
    requireSupport(statement);
    Map<String, SettingValue> options = new LinkedHashMap<>();
    for (Setting setting : statement.settings()) {
      var value = new SettingValue(setting, expressions);
      if (options.put(setting.name().toUpperCase(Locale.ROOT), value) != null) {
        throw value.refused(setting.name() + " duplicate keys");
      }
    }
    return () -> run(statement, options);
  }

  private void run(ObjectStatement statement, Map<String, SettingValue> options) {
    SchemePath path = pathOf(statement);
    Optional<T> held = tree.find(path, kind);
    switch (statement.verb()) {
      case CREATE, CREATE_OR_REPLACE -> {
        if (held.isPresent() && statement.guarded()) {
          return;
        }
        if (held.isPresent() && statement.verb() == ObjectStatement.Verb.CREATE_OR_REPLACE) {
          tree.replace(path, define(statement, options, held));
        } else {
          tree.create(path, define(statement, options, Optional.empty()));
          created(path);
        }
      }
      case ALTER -> {
        if (held.isPresent() || !statement.guarded()) {
          tree.replace(path, define(statement, options, Optional.of(tree.get(path, kind))));
        }
      }
      case DROP -> {
        if (held.isPresent() || !statement.guarded()) {
          requireUnused(path);
          tree.drop(path, kind);
        }
      }
    }
  }
}
