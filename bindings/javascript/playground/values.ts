// A buffer as a list of its scalars, in order of declaration and without padding.
import type { DataType, Scalar } from "refract-compiler";

interface Place {
  offset: number;
  scalar: Scalar;
}

// More would not fit in a text field.
const maxScalars = 65_536;
const accessors = { f16: "Float16", f32: "Float32", i32: "Int32", u32: "Uint32" } as const;
const ranges: Partial<Record<Scalar, [number, number]>> = {
  i32: [-(2 ** 31), 2 ** 31 - 1],
  u32: [0, 2 ** 32 - 1],
};

export class Layout {
  constructor(
    readonly types: DataType[],
    readonly root: number,
  ) {}

  /** The scalars' places, if the runtime-sized array has that many elements. */
  places(elements: number): Place[] {
    const places: Place[] = [];
    const visit = (index: number, offset: number): void => {
      const type = this.types[index];
      if (places.length > maxScalars) throw new Error(`it has more than ${maxScalars} values`);
      if (type?.kind === "scalar") {
        places.push({ offset, scalar: type.scalar });
      } else if (type?.kind === "struct") {
        for (const member of type.members) visit(member.type, offset + member.offset);
      } else if (type && "element" in type) {
        const count = type.count || elements;
        for (let at = 0; at < count; ++at) visit(type.element, offset + at * type.stride);
      }
    };
    visit(this.root, 0);
    return places;
  }

  /** Throws unless the text has numbers that suit the type, and fill it. */
  parse(text: string): { bytes: ArrayBuffer; places: Place[] } {
    const words = text.split(/[\s,]+/).filter((word) => word !== "");
    const fixed = this.places(0).length;
    const each = this.places(1).length - fixed;
    const elements = each === 0 ? 1 : Math.max(Math.ceil((words.length - fixed) / each), 1);
    const places = this.places(elements);
    if (places.length !== words.length) {
      throw new Error(`it needs ${places.length} values, but has ${words.length}`);
    }
    const growth = (places.at(-1)?.offset ?? 0) - (this.places(1).at(-1)?.offset ?? 0);
    const size = (this.types[this.root]?.size ?? 0) + growth;
    const view = new DataView(new ArrayBuffer(Math.ceil(size / 4) * 4));
    places.forEach(({ offset, scalar }, index) => {
      const value = Number(words[index]);
      const range = ranges[scalar];
      const fits = range
        ? Number.isInteger(value) && value >= range[0] && value <= range[1]
        : Number.isFinite(scalar === "f16" ? Math.f16round(value) : Math.fround(value));
      if (!fits) throw new Error(`'${words[index]}' is no ${scalar}`);
      view[`set${accessorOf(scalar)}`](offset, value, true);
    });
    return { bytes: view.buffer, places };
  }
}

function accessorOf(scalar: Scalar): (typeof accessors)[keyof typeof accessors] {
  if (!(scalar in accessors)) throw new Error(`WebGPU has no ${scalar}`);
  return accessors[scalar as keyof typeof accessors];
}

// Returns the fewest digits that give the same float.
function shorten(value: number, round: (value: number) => number): number {
  for (let digits = 1; digits <= 9; ++digits) {
    const short = Number(value.toPrecision(digits));
    if (round(short) === value) return short;
  }
  return value;
}

export function format(bytes: ArrayBuffer, places: Place[]): string {
  const view = new DataView(bytes);
  const values = places.map(({ offset, scalar }) => {
    const value = view[`get${accessorOf(scalar)}`](offset, true);
    return ranges[scalar] ? value : shorten(value, scalar === "f16" ? Math.f16round : Math.fround);
  });
  return values.join(", ");
}
