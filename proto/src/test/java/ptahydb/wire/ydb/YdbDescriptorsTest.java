package ptahydb.wire.ydb;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Any;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import ptahydb.wire.ydb.coordination.CoordinationFile;
import ptahydb.wire.ydb.coordination.DescribeNodeResult;
import ptahydb.wire.ydb.replication.ReplicationFile;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.scheme.SchemeFile;
import ptahydb.wire.ydb.table.ColumnFamily;
import ptahydb.wire.ydb.table.DescribeTableResult;
import ptahydb.wire.ydb.table.TableChangefeedsFile;
import ptahydb.wire.ydb.table.TableExternalFile;
import ptahydb.wire.ydb.table.TableFile;
import ptahydb.wire.ydb.table.TableIndexesFile;
import ptahydb.wire.ydb.table.TableSettingsFile;
import ptahydb.wire.ydb.topic.TopicFile;
import ptahydb.wire.ydb.view.ViewFile;
import tech.ydb.proto.ValueProtos.Type;
import tech.ydb.proto.coordination.Config;
import tech.ydb.proto.coordination.ConsistencyMode;
import tech.ydb.proto.coordination.CoordinationProtos;
import tech.ydb.proto.scheme.SchemeOperationProtos;
import tech.ydb.proto.table.YdbTable;
import tech.ydb.proto.topic.YdbTopic;

class YdbDescriptorsTest {
  private static final List<FileDescriptor> OURS =
      List.of(
          SchemeFile.getDescriptor(),
          CoordinationFile.getDescriptor(),
          TableFile.getDescriptor(),
          TableSettingsFile.getDescriptor(),
          TableIndexesFile.getDescriptor(),
          TableChangefeedsFile.getDescriptor(),
          TableExternalFile.getDescriptor(),
          TopicFile.getDescriptor(),
          ViewFile.getDescriptor(),
          ReplicationFile.getDescriptor());
  private static final List<FileDescriptor> SDK =
      List.of(
          SchemeOperationProtos.getDescriptor(),
          CoordinationProtos.getDescriptor(),
          YdbTable.getDescriptor(),
          YdbTopic.getDescriptor());

  @Test
  void everyNumberTheSdkAlsoDefinesMeansTheSame() {
    Map<String, String> ours = members(OURS);
    Map<String, String> sdk = members(SDK);
    ours.keySet().retainAll(sdk.keySet());

    assertThat(ours).hasSizeGreaterThan(300);
    assertThat(sdk).containsAllEntriesOf(ours);
  }

  @Test
  void ofTheSdksFieldsOnlyThoseNeverAskedForOrSentAreMissing() {
    Map<String, String> ours = members(OURS);
    List<String> ourTypes =
        ours.keySet().stream().map(key -> key.substring(0, key.indexOf(' '))).toList();

    assertThat(
            members(SDK).keySet().stream()
                .filter(key -> ourTypes.contains(key.substring(0, key.indexOf(' '))))
                .filter(key -> !ours.containsKey(key) && !key.contains("#")))
        .containsExactlyInAnyOrder(
            "Ydb.Table.AlterTableRequest add_changefeeds",
            "Ydb.Table.AlterTableRequest set_tiering",
            "Ydb.Table.AlterTableRequest drop_tiering",
            "Ydb.Table.CreateTableRequest profile",
            "Ydb.Table.CreateTableRequest tiering",
            "Ydb.Table.DescribeTableRequest include_shard_nodes_info",
            "Ydb.Topic.Consumer consumer_stats",
            "Ydb.Topic.DescribeTopicResult topic_stats",
            "Ydb.Topic.DescribeTopicResult.PartitionInfo partition_stats",
            "Ydb.Topic.DescribeTopicResult.PartitionInfo partition_location");
  }

  @Test
  void stubsResolveToTheSdksWholeMessages() throws InvalidProtocolBufferException {
    var type = Type.newBuilder().setTypeId(Type.PrimitiveTypeId.UTF8).build();
    var table =
        YdbTable.DescribeTableResult.newBuilder()
            .addColumns(YdbTable.ColumnMeta.newBuilder().setType(type));
    var config =
        Config.newBuilder().setReadConsistencyMode(ConsistencyMode.CONSISTENCY_MODE_STRICT).build();
    var node =
        tech.ydb.proto.coordination.DescribeNodeResult.newBuilder()
            .setConfig(config)
            .setSelf(SchemeOperationProtos.Entry.newBuilder().setTypeValue(25));

    var column = Any.pack(table.build()).unpack(DescribeTableResult.class).getColumns(0);
    var described = Any.pack(node.build()).unpack(DescribeNodeResult.class);

    assertThat(column.getType()).isEqualTo(type);
    assertThat(column.getDescriptorForType().findFieldByName("type").getMessageType())
        .isSameAs(Type.getDescriptor());
    assertThat(described.getConfig()).isEqualTo(config);
    assertThat(described.getSelf().getType()).isEqualTo(Entry.Type.SECRET);
  }

  @Test
  void settingLeftOutArrivesAsAnUnknownField() throws InvalidProtocolBufferException {
    var compressionLevel =
        UnknownFieldSet.newBuilder()
            .addField(5, UnknownFieldSet.Field.newBuilder().addVarint(3).build());

    var family = ColumnFamily.parseFrom(compressionLevel.build().toByteString());

    assertThat(family.getUnknownFields().hasField(5)).isTrue();
  }

  /** Each field and enum value twice, keyed by its name and by its number. */
  private static Map<String, String> members(List<FileDescriptor> files) {
    Map<String, String> members = new TreeMap<>();
    for (FileDescriptor file : files) {
      file.getEnumTypes().forEach(type -> addValues(type, members));
      file.getMessageTypes().forEach(type -> addFields(type, members));
    }
    return members;
  }

  private static void addFields(Descriptor type, Map<String, String> members) {
    for (FieldDescriptor field : type.getFields()) {
      var proto = field.toProto();
      String shape =
          List.of(
                  field.getName(),
                  field.getNumber(),
                  proto.getLabel(),
                  field.getType(),
                  proto.getTypeName(),
                  field.hasPresence())
              .toString();
      add(type.getFullName(), field.getName(), field.getNumber(), shape, members);
    }
    type.getEnumTypes().forEach(nested -> addValues(nested, members));
    type.getNestedTypes().forEach(nested -> addFields(nested, members));
  }

  private static void addValues(EnumDescriptor type, Map<String, String> members) {
    for (var value : type.getValues()) {
      String shape = value.getName() + "=" + value.getNumber();
      add(type.getFullName(), value.getName(), value.getNumber(), shape, members);
    }
  }

  private static void add(
      String type, String name, int number, String shape, Map<String, String> members) {
    Stream.of(name, "#" + number).forEach(key -> members.put(type + " " + key, shape));
  }
}
