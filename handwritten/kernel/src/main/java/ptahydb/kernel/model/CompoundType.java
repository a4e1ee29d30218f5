package ptahydb.kernel.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Yql;
import ptahydb.kernel.yql.YqlFault;

/** The types whose values hold other values. */
public sealed interface CompoundType<V> extends ValueType<V> {
  /** Distinct words, written as a sequence or as one text with commas. */
  record Words<V>(ScalarType<V> word, boolean ordered) implements CompoundType<List<V>> {
    @Override
    public List<V> read(Declaration declared) {
      List<? extends Declaration> items =
          switch (declared) {
            case Sequence sequence -> sequence.items();
            case Scalar(Form form, String text, _) when form == Form.TEXT ->
                text.isBlank()
                    ? List.of()
                    : Arrays.stream(text.split(",", -1))
                        .map(item -> Declaration.text(item.strip()))
                        .toList();
            case Scalar _, Mapping _ -> throw Refusal.invalid("takes a list");
          };
      List<V> words = items.stream().map(word::read).toList();
      if (Set.copyOf(words).size() < words.size()) {
        throw Refusal.invalid("lists a value twice");
      }
      return words;
    }

    @Override
    public Declaration write(List<V> value) {
      return Declaration.sequence(value.stream().map(word::write).toList());
    }

    @Override
    public String yql(List<V> value) {
      return Yql.text(attribute(value));
    }

    @Override
    public String attribute(List<V> value) {
      return value.stream().map(word::format).collect(joining(","));
    }

    @Override
    public boolean same(List<V> left, List<V> right) {
      return ordered ? left.equals(right) : Set.copyOf(left).equals(Set.copyOf(right));
    }
  }

  /** Options in name order, written as a mapping or as one text: {@code A=x;B=\;}. */
  record Options() implements CompoundType<List<Option>> {
    private static final Pattern NAME = Pattern.compile("[A-Z_][A-Z0-9_.]*");

    @Override
    public List<Option> read(Declaration declared) {
      List<Entry> entries =
          declared instanceof Scalar(Form form, String text, _) && form == Form.TEXT
              ? pairs(text)
              : Binder.mapping(declared).entries();
      Map<String, Option> options = new TreeMap<>();
      for (Entry entry : entries) {
        String name = entry.key().strip().toUpperCase(Locale.ROOT);
        // What stands in the place of a name may be a part of a value, so it is not quoted.
        if (!NAME.matcher(name).matches()) {
          throw Refusal.invalid(
              "an option's name takes only letters, digits, underscores and dots");
        }
        if (!(entry.value() instanceof Scalar(Form form, String value, _))
            || (form != Form.TEXT && form != Form.BOOLEAN)) {
          throw Refusal.invalid("option %s takes text; put quotes around it", Reason.name(name));
        }
        if (options.put(name, new Option(name, value)) != null) {
          throw Refusal.invalid("option %s is stated twice", Reason.name(name));
        }
      }
      return List.copyOf(options.values());
    }

    private static List<Entry> pairs(String text) {
      List<Entry> entries = new ArrayList<>();
      var pair = new StringBuilder();
      for (int i = 0; i <= text.length(); i++) {
        if (text.startsWith("\\;", i) || text.startsWith("\\\\", i)) {
          pair.append(text.charAt(++i));
        } else if (i < text.length() && text.charAt(i) != ';') {
          pair.append(text.charAt(i));
        } else {
          String[] sides = pair.toString().split("=", 2);
          if (sides.length == 2) {
            entries.add(
                new Entry(
                    sides[0], Declaration.text(sides[1].isBlank() ? sides[1] : sides[1].strip())));
          } else if (!sides[0].isBlank()) {
            throw Refusal.invalid("takes NAME=value pairs with semicolons between them");
          }
          pair.setLength(0);
        }
      }
      return entries;
    }

    @Override
    public Declaration write(List<Option> value) {
      return Declaration.mapping(
          value.stream().map(o -> new Entry(o.name(), Declaration.text(o.value()))).toList());
    }

    @Override
    public String yql(List<Option> value) {
      return value.stream().map(Option::yql).collect(joining(", "));
    }

    @Override
    public String attribute(List<Option> value) {
      return value.stream()
          .map(option -> option.name() + "=" + option.value().replaceAll("[;\\\\]", "\\\\$0"))
          .collect(joining(";"));
    }
  }

  /** Columns in order, written as mappings or as one text: {@code id Int64 NOT NULL, ...}. */
  record Columns() implements CompoundType<List<PlainColumn>> {
    @Override
    public List<PlainColumn> read(Declaration declared) {
      List<PlainColumn> columns;
      try {
        columns =
            switch (declared) {
              case Sequence sequence ->
                  sequence.items().stream().map(Binder::mapping).map(Columns::column).toList();
              case Scalar(Form form, String text, _) when form == Form.TEXT -> {
                Cursor in = Cursor.of(text);
                List<PlainColumn> listed = PlainColumn.list(in);
                in.expectEnd();
                yield listed;
              }
              case Scalar _, Mapping _ -> throw Refusal.invalid("takes a list");
            };
      } catch (YqlFault fault) {
        throw Refusal.invalid("%s", fault.reason());
      }
      var names = new HashSet<String>();
      for (PlainColumn column : columns) {
        if (!names.add(column.name())) {
          throw Refusal.invalid("%s is declared twice", Reason.name(column.name()));
        }
      }
      return columns;
    }

    private static PlainColumn column(Mapping stated) {
      if (stated.get("name").isEmpty()
          || stated.get("type").isEmpty()
          || !stated.without("name", "type", "not_null").entries().isEmpty()) {
        throw Refusal.invalid(
                "a column takes a name, a type and not_null, and no default, key or family")
            .at(stated.span());
      }
      var text = new ScalarType.Text();
      return new PlainColumn(
          text.read(stated.get("name").orElseThrow()),
          PlainColumn.type(Cursor.of(text.read(stated.get("type").orElseThrow()))),
          stated.get("not_null").map(ScalarType.Toggle.BOOLEAN::read).orElse(false));
    }

    @Override
    public Declaration write(List<PlainColumn> value) {
      return Declaration.sequence(
          value.stream()
              .map(column ->
                  Declaration.mapping(
                      List.of(
                          new Entry("name", Declaration.text(column.name())),
                          new Entry("type", Declaration.text(column.type().toString())),
                          new Entry(
                              "not_null", ScalarType.Toggle.BOOLEAN.write(column.notNull())))))
              .toList());
    }

    @Override
    public String yql(List<PlainColumn> value) {
      return value.stream().map(PlainColumn::yql).collect(joining(", "));
    }

    @Override
    public String attribute(List<PlainColumn> value) {
      return yql(value);
    }
  }

  /** A value of a column type, which carries that type so that it can be read alone. */
  record TypedLiteral() implements CompoundType<Literal> {
    @Override
    public Literal read(Declaration declared) {
      if (declared instanceof Sequence(List<Declaration> items, _)
          && items.size() == 2
          && items.get(0) instanceof Scalar type
          && items.get(1) instanceof Scalar literal) {
        return Literal.read(ColumnType.parse(type.text()), literal.text());
      }
      throw Refusal.invalid("takes a type and a YQL literal of it");
    }

    @Override
    public Declaration write(Literal value) {
      return Declaration.sequence(
          List.of(Declaration.text(value.type().toString()), Declaration.text(value.yql())));
    }

    @Override
    public String yql(Literal value) {
      return value.yql();
    }
  }

  /** The types whose values are records of another model, into which the walkers descend. */
  sealed interface Holder<V, R> extends CompoundType<V> {
    Shape<R> shape();

    /** Reads a value, with a way to bind each of its records. */
    V read(Declaration declared, Function<Declaration, R> bind);

    V map(V value, UnaryOperator<R> change);

    @Override
    default V read(Declaration declared) {
      return read(declared, record -> Binder.bind(shape(), record));
    }
  }

  /** Records in an order that counts. */
  record Listed<R>(Shape<R> shape) implements Holder<List<R>, R> {
    @Override
    public List<R> read(Declaration declared, Function<Declaration, R> bind) {
      if (declared instanceof Sequence sequence) {
        return sequence.items().stream().map(bind).toList();
      }
      throw Refusal.invalid("takes a list");
    }

    @Override
    public List<R> map(List<R> value, UnaryOperator<R> change) {
      return value.stream().map(change).toList();
    }

    @Override
    public Declaration write(List<R> value) {
      return Declaration.sequence(value.stream().map(item -> Binder.encode(shape, item)).toList());
    }

    @Override
    public String yql(List<R> value) {
      return value.stream().map(item -> shape.yql(item, shape.settings())).collect(joining(", "));
    }
  }

  /** One nested record. */
  record Nested<R>(Shape<R> shape) implements Holder<R, R> {
    @Override
    public R read(Declaration declared, Function<Declaration, R> bind) {
      return bind.apply(declared);
    }

    @Override
    public R map(R value, UnaryOperator<R> change) {
      return change.apply(value);
    }

    @Override
    public Declaration write(R value) {
      return Binder.encode(shape, value);
    }

    @Override
    public String yql(R value) {
      return shape.yql(value, shape.settings());
    }

    @Override
    public boolean same(R left, R right) {
      return shape.differing(left, right).isEmpty();
    }
  }

  /**
   * Records told apart by their {@code name}. They keep their order but compare by name, and a
   * source may write them as a mapping from the name.
   */
  record Named<R>(Shape<R> shape, Setting<R, String> name) implements Holder<List<R>, R> {
    @Override
    public List<R> map(List<R> value, UnaryOperator<R> change) {
      return value.stream()
          .map(
              record -> Refusal.concerning(Reason.name(nameOf(record)), () -> change.apply(record)))
          .toList();
    }

    @Override
    public List<R> read(Declaration declared, Function<Declaration, R> bind) {
      List<R> records =
          switch (declared) {
            case Sequence sequence ->
                sequence.items().stream().map(item -> item(item, bind)).toList();
            case Mapping mapping ->
                mapping.entries().stream().map(entry -> item(entry(entry), bind)).toList();
            case Scalar _ -> throw Refusal.invalid("takes a mapping from names to settings");
          };
      var names = new HashSet<String>();
      for (R record : records) {
        if (!names.add(nameOf(record))) {
          throw Refusal.invalid("%s is declared twice", Reason.name(nameOf(record)));
        }
      }
      return records;
    }

    private R item(Declaration item, Function<Declaration, R> bind) {
      return item instanceof Mapping mapping
              && mapping.get(name.key()).orElse(item) instanceof Scalar named
          ? Refusal.concerning(Reason.name(named.text()), () -> bind.apply(item))
          : bind.apply(item);
    }

    private Mapping entry(Entry entry) {
      Mapping settings =
          Refusal.concerning(Reason.name(entry.key()), () -> Binder.mapping(entry.value()));
      List<Entry> entries = new ArrayList<>(settings.entries());
      if (settings.get(name.key()).isEmpty()) {
        entries.add(new Entry(name.key(), Declaration.text(entry.key()), entry.span()));
      }
      return new Mapping(entries, settings.span());
    }

    public String nameOf(R record) {
      return name.in(record).orElseThrow();
    }

    public Map<String, R> byName(List<R> records) {
      return records.stream().collect(toMap(this::nameOf, record -> record));
    }

    @Override
    public Declaration write(List<R> value) {
      return new Listed<>(shape).write(value);
    }

    @Override
    public String yql(List<R> value) {
      return value.stream().map(record -> Yql.name(nameOf(record))).collect(joining(", "));
    }

    @Override
    public boolean same(List<R> left, List<R> right) {
      Map<String, R> others = byName(right);
      return left.size() == right.size()
          && left.stream()
              .allMatch(record -> {
                R other = others.get(nameOf(record));
                return other != null && shape.differing(record, other).isEmpty();
              });
    }
  }
}
