package ptahydb.plugin.rpc;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Choice;
import ptahydb.kernel.model.CompoundType;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.model.ValueType;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.kernel.source.Json;

/**
 * Declarations that between them state every setting of a model at each of its choices and bounds.
 * Many settings hold only beside others, so each is tried in the contexts of {@code contexts.json}
 * or, for a model that has none, in the sample of its spec file.
 */
final class SettingSamples {
  /** A setting at any depth, by the keys that lead to it. */
  record Place(List<String> keys, ValueType<?> type) {
    @Override
    public String toString() {
      return String.join(".", keys);
    }
  }

  private static final String AWKWARD = "a \"b' \\ `c` ${d}; é=😀";
  private static final Mapping CONTEXTS = readContexts();

  private SettingSamples() {}

  private static Mapping readContexts() {
    try (InputStream in = SettingSamples.class.getResourceAsStream("contexts.json")) {
      return Binder.mapping(Json.read(in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Place> places(Shape<?> shape) {
    List<Place> places = new ArrayList<>();
    for (Setting<?, ?> setting : shape.declarable()) {
      if (setting.type() instanceof CompoundType.Holder<?, ?> holder) {
        for (Place inner : places(holder.shape())) {
          places.add(
              new Place(
                  Stream.concat(Stream.of(setting.key()), inner.keys().stream()).toList(),
                  inner.type()));
        }
      } else {
        places.add(new Place(List.of(setting.key()), setting.type()));
      }
    }
    return places;
  }

  /** For each value of the setting, the declarations that state it, one for each context. */
  static List<List<Mapping>> of(Model<?> model, Place place) {
    String key = model.kind().substring(model.kind().lastIndexOf('/') + 1);
    List<Mapping> contexts =
        CONTEXTS.get(key).orElse(null) instanceof Sequence listed
            ? listed.items().stream().map(Binder::mapping).toList()
            : List.of(sample(key));
    List<List<Mapping>> samples = new ArrayList<>();
    contexts.stream()
        .filter(context -> states(context, place.keys()))
        .forEach(context -> samples.add(List.of(context)));
    for (Declaration value : values(place.type())) {
      samples.add(
          contexts.stream()
              .filter(context -> states(context, place.keys().subList(0, place.keys().size() - 1)))
              .map(context -> Binder.mapping(with(context, place.keys(), value)))
              .toList());
    }
    return samples;
  }

  private static boolean states(Declaration holder, List<String> keys) {
    if (keys.isEmpty()) {
      return true;
    }
    return holder instanceof Sequence list
        ? states(list.items().getFirst(), keys)
        : Binder.mapping(holder)
            .get(keys.getFirst())
            .filter(inner -> states(inner, keys.subList(1, keys.size())))
            .isPresent();
  }

  /** In a list, the first record takes the value. */
  private static Declaration with(Declaration holder, List<String> keys, Declaration value) {
    if (holder instanceof Sequence list) {
      List<Declaration> items = new ArrayList<>(list.items());
      items.set(0, with(items.getFirst(), keys, value));
      return Declaration.sequence(items);
    }
    Mapping record = Binder.mapping(holder);
    String key = keys.getFirst();
    List<Entry> entries = new ArrayList<>(record.without(key).entries());
    entries.add(
        new Entry(
            key,
            keys.size() == 1
                ? value
                : with(record.get(key).orElseThrow(), keys.subList(1, keys.size()), value)));
    return Declaration.mapping(entries);
  }

  private static List<? extends Declaration> values(ValueType<?> type) {
    if (type instanceof CompoundType.Words<?> words) {
      return List.of(
          Declaration.sequence(
              words.word() instanceof ScalarType.Text
                  ? List.of(Declaration.text("body"))
                  : values(words.word())));
    }
    Stream<?> texts =
        switch (type) {
          case ScalarType.Count count -> Stream.of(count.min(), count.min() + 3, count.max());
          case ScalarType.Toggle toggle -> Stream.of(toggle.format(true), toggle.format(false));
          case ScalarType.OneOf<?> one -> one.choices().stream().map(Choice::spelling);
          case ScalarType.Period period -> Stream.of(period.min(), "PT5S", period.max());
          case ScalarType.Moment _ -> Stream.of("2026-01-01T03:00:00+03:00");
          case ScalarType.Replicas _ -> Stream.of("ANY_AZ:2", "PER_AZ:0");
          case ScalarType.Fraction fraction -> Stream.of(0.005, fraction.limit());
          case ScalarType.Splits _ -> Stream.of("10, 20");
          case ScalarType.Text _ -> Stream.of("plain", "123", AWKWARD);
          case CompoundType.Options _ -> Stream.of("EMPTY=;FORMAT=" + AWKWARD.replace(";", "\\;"));
          default -> Stream.empty();
        };
    return texts.map(text -> Declaration.text(text.toString())).toList();
  }

  private static Mapping sample(String model) {
    Path file = Path.of(System.getProperty("project.root"), "spec/models", model + ".yaml");
    try {
      var spec =
          (Map<?, ?>)
              new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file));
      return Binder.mapping(
          declaration(
              spec.get("sample") instanceof Map<?, ?> sample ? sample.get("declared") : Map.of()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Declaration declaration(Object yaml) {
    return switch (yaml) {
      case Map<?, ?> map ->
          Declaration.mapping(
              map.entrySet().stream()
                  .map(entry -> new Entry(entry.getKey().toString(), declaration(entry.getValue())))
                  .toList());
      case List<?> list ->
          Declaration.sequence(list.stream().map(SettingSamples::declaration).toList());
      default -> Declaration.text(yaml.toString());
    };
  }
}
