package ptahydb.database.connection;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** Finds what a server sent and the provider has no name for, so that no setting is lost unseen. */
public final class Unrecognized {
  private Unrecognized() {}

  /**
   * The first such thing at any depth, as in {@code field 5 of Ydb.Table.ColumnFamily}. It walks
   * the bytes, since protobuf's reflection would be a tenth of a large read.
   */
  public static Optional<Reason> in(Message message) {
    try {
      return in(
          message.getDescriptorForType(), CodedInputStream.newInstance(message.toByteArray()));
    } catch (IOException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static Optional<Reason> in(Descriptor type, CodedInputStream bytes) throws IOException {
    Optional<Reason> found = Optional.empty();
    while (found.isEmpty() && !bytes.isAtEnd()) {
      int tag = bytes.readTag();
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      boolean delimited = WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED;
      if (field == null
          || (WireFormat.getTagWireType(tag) != field.getLiteType().getWireType()
              && !(delimited && field.isPackable()))) {
        return Optional.of(
            Reason.of(
                "field %s of %s",
                number(WireFormat.getTagFieldNumber(tag)), term(type.getFullName())));
      }
      if (field.getType() != FieldDescriptor.Type.MESSAGE
          && field.getType() != FieldDescriptor.Type.ENUM) {
        bytes.skipField(tag);
      } else if (delimited) {
        int outer = bytes.pushLimit(bytes.readRawVarint32());
        while (found.isEmpty() && !bytes.isAtEnd()) {
          found =
              field.getType() == FieldDescriptor.Type.ENUM
                  ? constant(field, bytes)
                  : in(field.getMessageType(), bytes);
        }
        bytes.popLimit(outer);
      } else {
        found = constant(field, bytes);
      }
    }
    return found;
  }

  private static Optional<Reason> constant(FieldDescriptor field, CodedInputStream bytes)
      throws IOException {
    int value = bytes.readEnum();
    return field.getEnumType().findValueByNumber(value) == null
        ? Optional.of(Reason.of("value %s of %s", number(value), term(field.getFullName())))
        : Optional.empty();
  }
}
