package ptahydb.engine.family.external;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.source.yql.Paths;
import ptahydb.engine.source.yql.Settings;
import ptahydb.engine.source.yql.YqlForm;
import ptahydb.generated.Access;
import ptahydb.generated.Capability;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Draft;
import ptahydb.kernel.model.Option;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;

/**
 * What data sources and external tables share. YDB alters neither, so an alteration is a CREATE OR
 * REPLACE, and where that cannot be, a drop and a creation that carries the old one's access.
 */
abstract class ExternalRules<T> implements FamilyRules<T>, YqlForm {

  private final Setting<T, List<Option>> options;
  private final Setting<T, Access> access;

  /** The settings that YQL writes among the options, and before them. */
  private final List<Setting<T, String>> leading;

  ExternalRules(
      Setting<T, List<Option>> options,
      Setting<T, Access> access,
      List<Setting<T, String>> leading) {
    this.options = options;
    this.access = access;
    this.leading = leading;
  }

  /** What stands between the name and WITH. */
  abstract String columns(T value);

  /** Whether the option, or the setting in upper case, holds a path in the database. */
  abstract boolean isPath(String option);

  @Override
  public void validate(Subject subject, T declared) {
    for (Option option : options.in(declared).orElse(List.of())) {
      if (option.name().equals("REFERENCES")) {
        throw Refusal.invalid("option REFERENCES is the server's own list of what reads a source");
      }
      for (Setting<T, String> setting : leading) {
        if (setting.key().equalsIgnoreCase(option.name())) {
          throw Refusal.invalid(
              "write option %s as %s, outside the options", Reason.term(option.name()), setting);
        }
      }
    }
    for (Option path : paths(declared)) {
      Refusal.checking(
          Reason.of("invalid %s", Reason.term(path.name())),
          () -> SchemePath.of(path.value().replaceFirst("^/", "")).validate());
    }
  }

  final List<Option> paths(T value) {
    return all(value).filter(option -> isPath(option.name())).toList();
  }

  private Stream<Option> all(T value) {
    return Stream.concat(
        leading.stream()
            .flatMap(setting ->
                setting.in(value).stream()
                    .map(text -> new Option(setting.key().toUpperCase(Locale.ROOT), text))),
        options.in(value).orElse(List.of()).stream());
  }

  @Override
  public T within(String database, T value) {
    Draft<T> draft = model().shape().edit(value);
    for (Setting<T, String> setting : leading) {
      if (isPath(setting.key().toUpperCase(Locale.ROOT))) {
        setting.in(value).ifPresent(path -> draft.set(setting, Paths.relative(database, path)));
      }
    }
    List<Option> relative =
        draft.list(options).stream()
            .map(option ->
                isPath(option.name())
                    ? new Option(option.name(), Paths.relative(database, option.value()))
                    : option)
            .toList();
    return draft.set(options, relative).build();
  }

  @Override
  public boolean takesOrReplace() {
    return true;
  }

  @Override
  public List<Entry> read(Cursor in, Opening opening) {
    List<Entry> settings = new ArrayList<>();
    List<Entry> others = new ArrayList<>();
    in.expect("WITH");
    in.eachInParentheses(() -> {
      String key = Settings.key(in);
      String value = in.string();
      String path =
          isPath(key.toUpperCase(Locale.ROOT)) && !opening.prefix().isEmpty()
              ? opening.resolve(value)
              : value;
      boolean own = leading.stream().anyMatch(setting -> setting.key().equals(key));
      (own ? settings : others).add(new Entry(key, Declaration.text(path)));
    });
    settings.add(new Entry(options.key(), Declaration.mapping(others)));
    return settings;
  }

  @Override
  public boolean assessedUnchanged() {
    return true;
  }

  @Override
  public void check(Change<T> change, Capabilities target) {
    if (change instanceof Change.Alter) {
      target.require(Capability.EXTERNAL_OBJECT_REPLACE, Reason.of("replacing it in place"));
    }
  }

  /** The steps of a change, which is made in place only if it may be and the target can. */
  final List<Step> steps(JointPlan plan, Operation<T> change, boolean mayStay) {
    if (!(change.change() instanceof Change.Alter<T>(T held, T declared))
        || (mayStay && plan.target().has(Capability.EXTERNAL_OBJECT_REPLACE))) {
      return List.of(new Step(change));
    }
    T restored = model().shape().edit(declared).copy(access, held).build();
    return List.of(
        new Step(new Operation<>(this, change.subject(), new Change.Drop<>(held))),
        new Step(new Operation<>(this, change.subject(), new Change.Create<>(restored))));
  }

  @Override
  public List<String> statements(Subject subject, Change<T> change) {
    String verb = change instanceof Change.Alter ? "CREATE OR REPLACE" : change.action().name();
    return List.of(
        model().statement(verb, subject.path())
            + change
                .after()
                .map(it -> columns(it) + " WITH" + lines(all(it).map(Option::yql)))
                .orElse(""));
  }

  static String lines(Stream<String> items) {
    return items.collect(joining(",\n    ", " (\n    ", "\n)"));
  }

  @Override
  public Optional<Reason> whyNoText(Change<T> change) {
    return change
        .after()
        .flatMap(access::in)
        .filter(carried -> !carried.grants().isEmpty())
        .map(_ -> Reason.of("it is dropped and created again, and YQL would lose its grants"));
  }

  @Override
  public Hazard hazard(Change<T> change) {
    return change instanceof Change.Create
        ? Hazard.additive("creates an object that holds no data of its own")
        : Hazard.behavioral("what reads through it is affected; YDB stores none of its data");
  }
}
