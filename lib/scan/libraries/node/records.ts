import { enabledBy } from "../../evaluate/framework";
import type { Handle, TypeValue } from "../../evaluate/values";
import { givingRecords } from "../common/records";

const ONE_RECORD = /^(?:findOne\w*|findByPk|create)$/;

/** A query on a model's class gives an instance of it, whose own methods may make further calls. */
export const records = enabledBy(["sequelize", "sequelize-typescript", "typeorm"], (analysis) => {
  /** The class that a chain such as `Order.scope("open")` began with. */
  const models = new Map<Handle, TypeValue>();

  const hasMethods = (model: TypeValue): boolean =>
    analysis.types.lineage(model).some(({ definition }) => definition.methods.some(({ role }) => !role));

  return {
    called(handle, { receiver }) {
      const model = receiver?.kind === "handle" ? models.get(receiver) : receiver;
      if (model?.kind === "type" && handle.library?.protocol === "sql") models.set(handle, model);
    },
    call: givingRecords(({ callee, name, receiver }) => {
      if (callee.kind !== "handle" || callee.library?.protocol !== "sql" || !ONE_RECORD.test(name)) return undefined;
      const model = receiver?.kind === "handle" ? models.get(receiver) : receiver;
      return model?.kind === "type" && hasMethods(model) ? model : undefined;
    }),
  };
});
