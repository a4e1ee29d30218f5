package ptahydb.sandbox.core;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.ABORTED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.NOT_FOUND;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.OVERLOADED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/** YDB's issue codes, each with the status the server derives from it. */
public enum IssueCode {
  TYPE_ANNOTATION(1030, GENERIC_ERROR),
  EXECUTION(1060, GENERIC_ERROR),
  LOCKS_INVALIDATED(2001, ABORTED),
  MISSING_OBJECT(2003, SCHEME_ERROR),
  BAD_OPERATION(2008, GENERIC_ERROR),
  MIXED_SCHEME_AND_DATA(2009, GENERIC_ERROR),
  PATH_IS_BUSY(2010, OVERLOADED),
  CONSTRAINT_VIOLATION(2012, PRECONDITION_FAILED),
  TRANSACTION_NOT_FOUND(2015, NOT_FOUND),
  INVALID_REQUEST(2017, BAD_REQUEST),
  QUERY_INVALIDATED(2019, SCHEME_ERROR),
  SCHEME_MISMATCH(2028, ABORTED),
  UNMET_PRECONDITION(2029, PRECONDITION_FAILED),
  BAD_COLUMN_TYPE(2031, BAD_REQUEST),
  NO_COLUMN_DEFAULT(2032, BAD_REQUEST),
  PROGRAM_TOO_LARGE(200509, ABORTED);

  private final int number;
  private final StatusCode status;

  IssueCode(int number, StatusCode status) {
    this.number = number;
    this.status = status;
  }

  public int number() {
    return number;
  }

  StatusCode status() {
    return status;
  }
}
