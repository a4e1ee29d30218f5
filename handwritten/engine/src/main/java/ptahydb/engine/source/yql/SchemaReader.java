package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.family.replication.FollowerRules;
import ptahydb.engine.family.replication.FollowerSyntax;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.engine.family.replication.TransferRules;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.engine.family.workload.PoolRules;
import ptahydb.engine.source.SourceValues;
import ptahydb.engine.source.SourceValues.Sourced;
import ptahydb.engine.source.yql.YqlSchema.Creation;
import ptahydb.engine.source.yql.YqlSchema.Origin;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.Topic;
import ptahydb.generated.TopicConsumer;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;

/** Runs the documents of one load in order. A statement it cannot carry is refused, not skipped. */
public final class SchemaReader {
  /** Some 40,000 tables of 20 columns. */
  private static final int MAX_DOCUMENT_TOKENS = 4_000_000;

  /** The words of a statement's name that another one follows. */
  private static final Set<String> LEADING_WORDS =
      Set.of(
          "CREATE",
          "ALTER",
          "DROP",
          "OR",
          "REPLACE",
          "TEMP",
          "TEMPORARY",
          "UNIQUE",
          "EXTERNAL",
          "DATA",
          "ASYNC",
          "RESOURCE",
          "STREAMING",
          "COORDINATION",
          "BACKUP",
          "COMMENT",
          "PRAGMA");

  private static final int MAX_NAME_WORDS = 6;
  private static final String FEEDS = Changefeeds.CHANGEFEEDS.key();

  /** The longest first, since the keywords of one family may start another's. */
  private static final List<FamilyRules<?>> BY_KEYWORDS =
      Families.ALL.stream()
          .filter(rules -> rules.model().standalone().isPresent())
          .sorted(Comparator.comparingInt(rules -> -keywords(rules).length()))
          .toList();

  private final String database;
  private final Map<SchemePath, String> nouns = new HashMap<>();
  private final List<Creation> creations = new ArrayList<>();
  private final Map<SchemePath, TableDraft> tables = new HashMap<>();
  private final Map<SchemePath, TableDraft.Declared> declared = new LinkedHashMap<>();

  /** The tables that this document has altered, each with the end of its last statement. */
  private final Map<TableDraft, Token> altered = new LinkedHashMap<>();

  private final List<Sourced<Origin>> values = new ArrayList<>();
  private final SourceValues<Origin> objects = new SourceValues<>();
  private final CommonReader common = new CommonReader();
  private final AccessReader access;
  private int document;

  /** Absolute paths resolve against the database, which is empty when the command names none. */
  public SchemaReader(String database) {
    this.database = database;
    access = new AccessReader(database);
  }

  /** Reads the load's next document, or throws a {@link YqlFault} that is about it. */
  public void read(String source) {
    var text = YqlText.of(source);
    var paths = new Paths(database);
    new Splitter(text, MAX_DOCUMENT_TOKENS)
        .stream()
            .forEachOrdered(statement -> {
              var origin = new Origin(document, text, statement.start(), statement.end());
              at(statement.terminator(), () -> run(statement.cursor(), paths, origin));
            });
    // Declared once, so that many statements on one table cost no more than their sum.
    altered.forEach((table, end) -> at(end, () -> declared.put(table.path(), table.declare())));
    altered.clear();
    document++;
  }

  public YqlSchema schema() {
    return new YqlSchema(
        declared.values().stream().map(TableDraft.Declared::table).toList(),
        Stream.of(
                objects.values().stream(),
                values.stream(),
                declared.values().stream().flatMap(table -> table.facets().stream()))
            .flatMap(all -> all)
            .toList(),
        List.copyOf(creations),
        common,
        access);
  }

  /** Ptah's own reader places a bad setting at the end of its statement. */
  private static void at(Token terminator, Runnable reading) {
    try {
      reading.run();
    } catch (Refusal refusal) {
      throw YqlFault.at(terminator, refusal);
    }
  }

  private void run(Cursor in, Paths paths, Origin origin) {
    if (in.accept("CREATE", "TABLE")) {
      createTable(in, paths, origin);
    } else if (in.accept("ALTER", "TABLE")) {
      alterTable(in, paths, origin);
    } else if (in.accept("ALTER", "ASYNC", "REPLICATION")) {
      alterFollower(ReplicationRules.INSTANCE, in, paths);
    } else if (in.accept("ALTER", "TRANSFER")) {
      alterFollower(TransferRules.INSTANCE, in, paths);
    } else if (in.accept("ALTER", "TOPIC")) {
      alterTopic(in, paths);
    } else if (in.accept("CREATE", "VIEW")) {
      common.createView(creation(Subject.VIEW, false, in, paths).path(), in, paths, origin);
    } else if (in.accept("COMMENT", "ON")) {
      common.comment(in, paths, database, tables);
    } else if (in.sees("ALTER", "RESOURCE", "POOL") && PoolRules.isDefault(in.peek(3))) {
      // The one way to declare the pool that YDB creates itself.
      in.expect("ALTER", "RESOURCE", "POOL");
      createObject(PoolRules.INSTANCE, false, in, paths, origin);
    } else if (in.accept("ALTER", "SEQUENCE")) {
      altered.put(SequenceReader.read(in, database, tables), in.after());
    } else if (in.accept("PRAGMA", "TABLEPATHPREFIX")) {
      paths.readPrefix(in);
    } else if (!access.read(in, origin) && !createObject(in, paths, origin)) {
      throw unsupported(in);
    }
    in.expectEnd();
  }

  private void createTable(Cursor in, Paths paths, Origin origin) {
    Creation creation = creation(Subject.TABLE, false, in, paths);
    var table = new TableDraft(creation.path(), origin);
    new TableReader(in, table).definition();
    if (!creation.repeated()) {
      tables.put(table.path(), table);
      declared.put(table.path(), table.declare());
    }
  }

  /** Reads the CREATE of a standalone family, if one comes next. */
  private boolean createObject(Cursor in, Paths paths, Origin origin) {
    for (FamilyRules<?> rules : BY_KEYWORDS) {
      boolean replaces =
          rules instanceof YqlForm form
              && form.takesOrReplace()
              && in.accept(opening("CREATE OR REPLACE", rules));
      if (replaces || in.accept(opening("CREATE", rules))) {
        createObject(rules, replaces, in, paths, origin);
        return true;
      }
    }
    return false;
  }

  private static String keywords(FamilyRules<?> rules) {
    return rules.model().standalone().orElseThrow().keywords();
  }

  private static String[] opening(String verb, FamilyRules<?> rules) {
    return (verb + " " + keywords(rules)).split(" ", -1);
  }

  private void createObject(
      FamilyRules<?> rules, boolean replaces, Cursor in, Paths paths, Origin origin) {
    Creation creation = creation(rules.model().noun(), rules.model().isDatabaseWide(), in, paths);
    List<Mapping> consumers =
        rules instanceof TopicRules && in.sees("(") ? in.list(() -> consumer(in)) : List.of();
    List<Entry> settings =
        rules instanceof YqlForm form
            ? form.read(in, paths.opening(replaces && !creation.guarded()))
            : Settings.with(in);
    in.expectEnd();
    if (creation.repeated()) {
      return;
    }
    if (rules instanceof CoordinationRules && creation.path().equals(CoordinationRules.LOCK_NODE)) {
      // Ptah's own reader takes the node that holds its locks; every later step refuses it.
      values.add(new Sourced<>(unchecked(rules, creation.path(), settings), origin));
    } else {
      objects.object(rules, creation.path(), Declaration.mapping(settings), origin);
      consumers.forEach(c -> objects.child(rules, creation.path(), Topic.CONSUMERS.key(), c));
    }
  }

  private static <T> ModelValue<T> unchecked(
      FamilyRules<T> rules, SchemePath path, List<Entry> settings) {
    return new ModelValue<>(
        rules,
        Subject.object(rules.model().kind(), path),
        Binder.bind(rules.model().shape(), Declaration.mapping(settings)));
  }

  private void alterTable(Cursor in, Paths paths, Origin origin) {
    Token name = in.peek();
    SchemePath path = paths.read(in);
    TableDraft table = tables.get(path);
    if (table == null) {
      throw YqlFault.undeclared(
          name, "ALTER TABLE changes table %s, which no statement before it creates", path);
    }
    do {
      if (in.sees("ADD", "CHANGEFEED") && in.peek(3).is("WITH")) {
        in.expect("ADD", "CHANGEFEED");
        addChangefeed(path, in, origin);
      } else {
        new TableAlteration(in, table).action();
        altered.put(table, in.after());
      }
    } while (in.accept(","));
  }

  private void addChangefeed(SchemePath table, Cursor in, Origin origin) {
    SchemePath topic = ChangefeedRules.topic(table, in.fork().name());
    objects.facetChild(
        ChangefeedRules.INSTANCE, Subject.table(table), FEEDS, ChangefeedReader.read(in), origin);
    creations.add(new Creation(document, Creation.CHANGEFEED, topic, false, false));
  }

  private void alterFollower(FollowerRules<?> rules, Cursor in, Paths paths) {
    Token name = in.peek();
    SchemePath path = paths.read(in);
    if (!objects.declares(rules, path)) {
      throw YqlFault.undeclared(
          name,
          "ALTER changes %s %s, which no statement before it creates",
          term(rules.model().noun()),
          path);
    }
    objects.amend(
        rules, path, declared -> FollowerSyntax.altered(rules, declared, in, paths.opening(false)));
  }

  private void alterTopic(Cursor in, Paths paths) {
    Token name = in.peek();
    if (in.sees("IF", "EXISTS")) {
      throw YqlFault.unsupported(name, "a schema knows which topics exist; remove IF EXISTS");
    }
    SchemePath path = paths.read(in);
    Subject table = Subject.table(SchemePath.of(path.directory()));
    boolean ofFeed = objects.declaresChild(ChangefeedRules.INSTANCE, table, FEEDS, path.name());
    if (!ofFeed && !objects.declares(TopicRules.INSTANCE, path)) {
      throw YqlFault.undeclared(
          name, "ALTER TOPIC changes topic %s, which no statement before it creates", path);
    }
    do {
      if (!in.accept("ADD")) {
        throw YqlFault.unsupported(
            in.peek(),
            "a schema's ALTER TOPIC takes only ADD CONSUMER; state the rest in CREATE TOPIC");
      }
      if (ofFeed) {
        objects.facetGrandchild(
            ChangefeedRules.INSTANCE,
            table,
            FEEDS,
            path.name(),
            Changefeed.CONSUMERS.key(),
            consumer(in));
      } else {
        objects.child(TopicRules.INSTANCE, path, Topic.CONSUMERS.key(), consumer(in));
      }
    } while (in.accept(","));
  }

  private static Mapping consumer(Cursor in) {
    in.expect("CONSUMER");
    List<Entry> settings = new ArrayList<>();
    settings.add(new Entry(TopicConsumer.NAME.key(), Declaration.text(in.name())));
    settings.addAll(Settings.with(in));
    return Declaration.mapping(settings);
  }

  /** Reads {@code [IF NOT EXISTS] path}. As on YDB, the first of two guarded definitions holds. */
  private Creation creation(String noun, boolean databaseWide, Cursor in, Paths paths) {
    boolean guarded = in.accept("IF", "NOT", "EXISTS");
    Token name = in.peek();
    SchemePath path = databaseWide ? paths.readName(in) : paths.read(in);
    // No directory starts with a slash, so each such kind has names of its own.
    String earlier =
        nouns.putIfAbsent(databaseWide ? new SchemePath("/" + noun, path.name()) : path, noun);
    if (earlier != null && !(guarded && earlier.equals(noun))) {
      throw YqlFault.invalid(name, "%s is already declared as a %s", path, term(earlier));
    }
    var creation = new Creation(document, noun, path, guarded, earlier != null);
    creations.add(creation);
    access.declared(noun, path);
    return creation;
  }

  private static YqlFault unsupported(Cursor in) {
    Token first = in.peek();
    List<String> words = new ArrayList<>();
    while (in.peek().kind() == Token.Kind.WORD
        && words.size() < MAX_NAME_WORDS
        && (words.isEmpty() || LEADING_WORDS.contains(words.getLast()))) {
      words.add(in.take().word());
    }
    return YqlFault.unsupported(
        first,
        "%s is not supported in a schema file, which declares objects and runs nothing",
        words.isEmpty()
            ? Reason.of("a statement that starts with %s", first)
            : term(String.join(" ", words)));
  }
}
