package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.replication.Follower;
import ptahydb.sandbox.replication.Follower.Flow;
import ptahydb.sandbox.replication.Follower.State;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.topic.Topic;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.yql.FollowerStatement;
import tech.ydb.proto.table.YdbTable.ChangefeedDescription;
import tech.ydb.proto.table.YdbTable.ChangefeedFormat;
import tech.ydb.proto.table.YdbTable.ChangefeedMode;
import tech.ydb.proto.table.YdbTable.CreateTableRequest;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.topic.YdbTopic.AlterTopicRequest;
import tech.ydb.proto.topic.YdbTopic.CreateTopicRequest;

/**
 * Runs the statements on async replications and transfers. Nothing connects anywhere: a connection
 * string that names this database stands for the sandbox itself, and any other source is never
 * found.
 */
record FollowerStatements(SchemeTree tree, Release release, Expressions expressions) {
  private static final Set<String> CONNECTION =
      Set.of("connection_string", "token", "user", "password");
  private static final Set<String> CREATE_ONLY =
      Set.of("consistency_level", "commit_interval", "consumer");

  Runnable compile(FollowerStatement statement) {
    Map<String, String> options = new HashMap<>();
    statement.lambda().ifPresent(lambda -> options.put("using", lambda));
    statement
        .settings()
        .forEach(
            setting -> read(new SettingValue(setting, expressions), statement.transfer(), options));
    return () -> {
      switch (statement.verb()) {
        case CREATE, CREATE_OR_REPLACE -> create(statement, options);
        case ALTER -> alter(statement, options);
        case DROP -> drop(statement);
      }
    };
  }

  private void read(SettingValue option, boolean transfer, Map<String, String> options) {
    String name = option.name();
    switch (name) {
      case "connection_string", "user", "state", "failover_mode" ->
          options.put(name, option.text());
      case "token_secret_name", "password_secret_name" ->
          options.put(name.replace("_secret_name", ""), option.text());
      case String _
          when name.matches("(token|password)_secret_path") && !release.before(Line.V25_4) -> {
        SchemePath secret = SchemePath.DATABASE.resolve(option.text());
        var _ = tree.get(secret, Secrets.Secret.class);
        options.put(name.replace("_secret_path", ""), secret.toString());
      }
      case String _ when name.equals(transfer ? "consumer" : "consistency_level") ->
          options.put(name, option.text());
      case String _ when name.equals("batch_size_bytes") && transfer ->
          options.put(name, Long.toString(option.positive()));
      case String _ when name.equals(transfer ? "flush_interval" : "commit_interval") -> {
        long millis =
            transfer
                ? option.seconds(Primitive.INTERVAL) * 1000
                : ((BigDecimal) option.as(Primitive.INTERVAL)).longValue() / 1000;
        Failure.refuseIf(millis <= 0, GENERIC_ERROR, name + " must be positive");
        options.put(name, Long.toString(millis));
      }
      default -> throw option.unknown();
    }
  }

  private void create(FollowerStatement statement, Map<String, String> options) {
    Failure.refuseIf(
        !release.has(statement.transfer() ? Flag.TRANSFERS : Flag.REPLICATION),
        PRECONDITION_FAILED,
        statement.transfer()
            ? "Topic transfer creation is disabled"
            : "Asynchronous replication is disabled");
    Failure.refuseIf(
        options.containsKey("state"), GENERIC_ERROR, "STATE is not supported in CREATE");
    Failure.refuseIf(
        options.containsKey("user") != options.containsKey("password"),
        GENERIC_ERROR,
        "Neither PASSWORD nor PASSWORD_SECRET_NAME are provided");
    Failure.refuseIf(
        options.containsKey("commit_interval")
            && !options.getOrDefault("consistency_level", "").equalsIgnoreCase("global"),
        GENERIC_ERROR,
        "Ambiguous consistency level");
    Optional<SchemePath> database =
        Optional.ofNullable(options.get("connection_string"))
            .map(text -> SchemePath.of(Follower.connection(text).group(3)));
    if (statement.transfer()) {
      createTransfer(statement, options, database);
      return;
    }
    SchemePath root =
        database.orElseThrow(() ->
            new Failure(
                GENERIC_ERROR, "Neither CONNECTION_STRING nor ENDPOINT/DATABASE are provided"));
    tree.create(statement.path(), new Follower(false, State.RUNNING, options, List.of()));
    List<Flow> flows = new ArrayList<>();
    for (FollowerStatement.Item item : statement.items()) {
      String source = root.resolve(item.source()).toString();
      new TreeSet<>(tree.byPath(Table.class).keySet().stream().map(SchemePath::toString).toList())
          .stream()
              .filter(table -> (table + "/").startsWith(source + "/"))
              .forEach(table ->
                  flows.add(
                      new Flow(
                          table,
                          SchemePath.of(item.target() + table.substring(source.length())),
                          guid())));
    }
    // YDB takes the statement whatever becomes of the replication.
    boolean fails = flows.isEmpty() || flows.stream().anyMatch(flow -> tree.exists(flow.target()));
    tree.replace(
        statement.path(),
        new Follower(
            false, fails ? State.ERROR : State.RUNNING, options, fails ? List.of() : flows));
    for (int item = 0; !fails && item < flows.size(); item++) {
      replicate(flows.get(item), item + 1);
    }
  }

  private void replicate(Flow flow, int id) {
    SchemePath source = SchemePath.of(flow.source());
    DescribeTableResult original = tree.get(source, Table.class).describe();
    var request = CreateTableRequest.newBuilder().addAllPrimaryKey(original.getPrimaryKeyList());
    original
        .getColumnsList()
        .forEach(
            column -> request.addColumns(column.toBuilder().clearDefaultValue().clearFamily()));
    var replica = new Table(request.build(), release);
    replica.setReplica(true);
    tree.create(flow.target(), replica);
    var stream =
        ChangefeedDescription.newBuilder()
            .setName(flow.reader())
            .setMode(ChangefeedMode.Mode.MODE_UPDATES)
            .setFormat(ChangefeedFormat.Format.FORMAT_JSON)
            .putAttributes(
                "__async_replication",
                "{\"path\":\"%s\",\"id\":\"%d\",\"supports_topic_autopartitioning\":false}"
                    .formatted(
                        flow.target().toString().replace("\\", "\\\\").replace("\"", "\\\""), id));
    new ChangefeedStatements(tree, release).attach(source, stream, CreateTopicRequest.newBuilder());
  }

  private void createTransfer(
      FollowerStatement statement, Map<String, String> options, Optional<SchemePath> database) {
    FollowerStatement.Item item = statement.items().getFirst();
    Failure.refuseIf(
        tree.find(item.target(), Table.class).isEmpty(),
        SCHEME_ERROR,
        "Path does not exist: " + item.target());
    String consumer = options.getOrDefault("consumer", guid());
    Optional<Topic> topic =
        tree.find(database.orElse(SchemePath.DATABASE).resolve(item.source()), Topic.class);
    boolean runs =
        topic
            .filter(found -> !options.containsKey("consumer") || hasConsumer(found, consumer))
            .isPresent();
    String source =
        database
            .map(root -> root.resolve(item.source()).toString())
            .orElse((release.before(Line.V26_1) ? "/" : "") + item.source());
    tree.create(
        statement.path(),
        new Follower(
            true,
            runs ? State.RUNNING : State.ERROR,
            options,
            List.of(new Flow(source, item.target(), consumer))));
    if (runs && !options.containsKey("consumer")) {
      var addition = AlterTopicRequest.newBuilder();
      addition.addAddConsumersBuilder().setName(consumer);
      topic.orElseThrow().alter(addition.build());
    }
  }

  private static boolean hasConsumer(Topic topic, String name) {
    return topic.describe().getConsumersList().stream()
        .anyMatch(consumer -> consumer.getName().equals(name));
  }

  private void alter(FollowerStatement statement, Map<String, String> changed) {
    Follower held = existing(statement);
    for (String option : changed.keySet()) {
      Failure.refuseIf(
          CREATE_ONLY.contains(option),
          GENERIC_ERROR,
          option.toUpperCase(Locale.ROOT) + " is not supported in ALTER");
      Failure.refuseIf(
          CONNECTION.contains(option) && held.state() != State.PAUSED,
          BAD_REQUEST,
          "Modifications are not allowed in StandBy state");
    }
    Map<String, String> options = new HashMap<>(held.options());
    if (changed.containsKey("token") || changed.containsKey("user")) {
      options
          .keySet()
          .removeAll(changed.containsKey("token") ? Set.of("user", "password") : Set.of("token"));
    }
    options.putAll(changed);
    State state =
        switch (changed.getOrDefault("state", "").toLowerCase(Locale.ROOT)) {
          case "" -> held.state();
          case "paused" -> State.PAUSED;
          case "standby" -> State.RUNNING;
          case "done" -> State.DONE;
          default -> throw new Failure(GENERIC_ERROR, "Unknown replication state");
        };
    Failure.refuseIf(
        held.state() == State.DONE && state != State.DONE, BAD_REQUEST, "Cannot switch state");
    if (state == State.DONE && !held.transfer()) {
      release(held);
      held.flows()
          .forEach(flow ->
              tree.find(flow.target(), Table.class).ifPresent(table -> table.setReplica(false)));
    }
    tree.replace(statement.path(), new Follower(held.transfer(), state, options, held.flows()));
  }

  private void drop(FollowerStatement statement) {
    Follower held = existing(statement);
    tree.drop(statement.path(), Follower.class);
    release(held);
    if (statement.cascade() && !held.transfer()) {
      held.flows().stream()
          .map(Flow::target)
          .filter(tree::exists)
          .forEach(replica -> tree.drop(replica, Table.class));
    }
  }

  /** Removes the changefeeds of a replication, or the consumer that YDB made for a transfer. */
  private void release(Follower held) {
    for (Flow flow : held.flows()) {
      boolean local = !held.options().containsKey("connection_string");
      SchemePath source =
          SchemePath.DATABASE.resolve(local ? flow.source().replaceFirst("^/", "") : flow.source());
      if (!held.transfer() && tree.exists(source.resolve(flow.reader()))) {
        new ChangefeedStatements(tree, release).drop(source, flow.reader());
      } else if (held.transfer() && !held.options().containsKey("consumer")) {
        tree.find(source, Topic.class)
            .filter(topic -> hasConsumer(topic, flow.reader()))
            .ifPresent(topic ->
                topic.alter(
                    AlterTopicRequest.newBuilder().addDropConsumers(flow.reader()).build()));
      }
    }
  }

  private Follower existing(FollowerStatement statement) {
    Follower held = tree.get(statement.path(), Follower.class);
    Failure.refuseIf(
        held.transfer() != statement.transfer(),
        SCHEME_ERROR,
        "Check failed: path: '" + statement.path() + "', error: unexpected path type");
    return held;
  }

  /** Four words of 32 bits in hexadecimal, as YDB writes a GUID. */
  private static String guid() {
    return UUID.randomUUID().toString().replace("-", "").replaceAll("(.{8})(?=.)", "$1-");
  }
}
