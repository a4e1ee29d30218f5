package ptahydb.workbench.host;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Replaces each message of one type, wherever it sits, in field order. */
final class MessageRewriter<T extends Message> {

  private final Class<T> type;
  private final Descriptor wanted;
  private final Map<Descriptor, List<FieldDescriptor>> routes = new ConcurrentHashMap<>();

  MessageRewriter(Class<T> type, Descriptor wanted) {
    this.type = type;
    this.wanted = wanted;
  }

  Message rewrite(Message message, UnaryOperator<T> replacement) {
    if (type.isInstance(message)) {
      return replacement.apply(type.cast(message));
    }
    List<FieldDescriptor> fields =
        routes.computeIfAbsent(message.getDescriptorForType(), this::fieldsLeadingToWanted);
    if (fields.isEmpty()) {
      return message;
    }
    Message.Builder copy = message.toBuilder();
    for (FieldDescriptor field : fields) {
      if (field.isRepeated()) {
        List<Message> elements = new ArrayList<>();
        for (int i = 0; i < message.getRepeatedFieldCount(field); i++) {
          elements.add(rewrite((Message) message.getRepeatedField(field, i), replacement));
        }
        copy.setField(field, elements);
      } else if (message.hasField(field)) {
        copy.setField(field, rewrite((Message) message.getField(field), replacement));
      }
    }
    return copy.build();
  }

  private List<FieldDescriptor> fieldsLeadingToWanted(Descriptor parent) {
    return parent.getFields().stream().filter(field -> leads(field, new HashSet<>())).toList();
  }

  private boolean leads(FieldDescriptor field, Set<Descriptor> seen) {
    if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
      return false;
    }
    Descriptor held = field.getMessageType();
    return held.equals(wanted)
        || (seen.add(held) && held.getFields().stream().anyMatch(next -> leads(next, seen)));
  }
}
