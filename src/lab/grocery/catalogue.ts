import { Refusal } from "papaver/company";

export const AISLES = ["fruit", "vegetables", "bakery", "dairy", "pantry"] as const;

export interface Product {
  id: string;
  name: string;
  size: string;
  aisle: (typeof AISLES)[number];
  /** In cents. */
  price: number;
  /** What is on the shelf in a new copy of the store. */
  stock: number;
  description: string;
}

type Row = [id: string, name: string, size: string, price: number, stock: number, description: string];

const SHELVES: Record<Product["aisle"], Row[]> = {
  fruit: [
    ["quinces", "Golden quinces", "3 pieces", 540, 18, "Hard as wood until you bake them. Then, perfume."],
    ["apples", "Russet apples", "1 kg", 420, 40, "Rough skin, and a taste of hazelnut."],
    ["lemons", "Unwaxed lemons", "4 pieces", 295, 36, "Thick zest, for cakes and for fish."],
    ["figs", "Black figs", "6 pieces", 690, 0, "Picked soft, so they never stay long."],
  ],
  vegetables: [
    ["carrots", "Bunched carrots", "600 g", 260, 45, "Pulled yesterday, with their tops on."],
    ["tomatoes", "Vine tomatoes", "500 g", 385, 30, "Ripened under glass and never chilled."],
    ["leeks", "Young leeks", "3 pieces", 310, 24, "Thin enough to grill whole."],
    ["mushrooms", "Chestnut mushrooms", "300 g", 345, 4, "Grown in the cellar under the yard."],
  ],
  bakery: [
    ["sourdough", "Sourdough bread", "800 g", 650, 20, "Two days in the making, with a dark crust."],
    ["croissants", "Croissants", "4 pieces", 720, 12, "Twenty-seven layers, most of them on your lap."],
  ],
  dairy: [
    ["milk", "Whole milk", "1 litre", 235, 60, "In a glass bottle, with the cream on top."],
    ["eggs", "Orchard eggs", "12 pieces", 560, 32, "From hens that live under the apple trees."],
    ["butter", "Salted butter", "250 g", 475, 28, "Cultured overnight and churned slowly."],
    ["cheddar", "Cheddar cheese", "300 g", 840, 15, "Eighteen months in cloth."],
  ],
  pantry: [
    ["honey", "Heather honey", "340 g", 925, 9, "Dark, thick and a little smoky."],
    ["olive-oil", "Olive oil", "500 ml", 1290, 14, "An early harvest, green and peppery."],
    ["coffee", "Morning coffee", "250 g", 1150, 22, "Whole beans that taste of cocoa and plum."],
    ["oats", "Rolled oats", "1 kg", 380, 50, "Big flakes, for porridge with some bite."],
  ],
};

export const PRODUCTS: readonly Product[] = AISLES.flatMap((aisle) =>
  SHELVES[aisle].map(([id, name, size, price, stock, description]) => ({
    id,
    name,
    size,
    aisle,
    price,
    stock,
    description,
  })),
);

export function productOf(id: string): Product {
  const product = PRODUCTS.find((product) => product.id === id);
  if (!product) throw new Refusal("unknown_product", `We do not sell "${id}". See the catalogue.`, { status: 404 });
  return product;
}

/** Every word must be found, in the singular or the plural. */
export function searchProducts(query = "", aisle?: string): Product[] {
  const stems = query
    .toLowerCase()
    .split(/\s+/)
    .map((word) => word.replace(/(?<=..)e?s$/, ""));
  return PRODUCTS.filter((product) => {
    const text = `${product.name} ${product.aisle} ${product.description}`.toLowerCase();
    return (!aisle || product.aisle === aisle) && stems.every((stem) => text.includes(stem));
  });
}
