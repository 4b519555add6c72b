import type { Names } from "../../evaluate/names";

/** Redis's commands on keys, spelled as go-redis does. */
export const REDIS_READS: Names =
  "Get MGet GetEx GetRange GetBit BitCount StrLen Exists Keys Scan TTL PTTL HGet* HMGet HKeys HVals HExists HLen HScan LRange LLen LIndex SMembers SIsMember SMIsMember SCard SScan SInter SUnion SDiff SRandMember ZRange* ZRevRange* ZScore ZRank ZRevRank ZCard ZCount ZScan PFCount XLen XRange XRevRange XPending*";
export const REDIS_WRITES: Names =
  "Set SetNX SetEx SetEX PSetEx MSet GetSet GetDel SetBit Del Unlink Rename Incr* Decr* Expire* PExpire* Persist HSet HSetNX HMSet HDel HIncrBy* LPush RPush LPop RPop LRem LSet LTrim LMove RPopLPush SAdd SRem SPop SMove ZAdd* ZRem* ZIncrBy ZPop* PFAdd XDel XTrim* Eval* FlushDB FlushAll";

/** `HGetAll` as node-redis spells it: `hGetAll`. */
export function inCamelCase(commands: Names): Names {
  return commands.replaceAll(/(?<!\S)(?:PF|[A-Z])/g, (first) => first.toLowerCase());
}
