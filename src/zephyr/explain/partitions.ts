import { chosenNode, phandleOf, referredNode } from '../../formats/zephyr/devicetree';
import type { ImageBuild } from './image-build';

const MCUBOOT_PARTITIONS = ['boot_partition', 'slot0_partition', 'slot1_partition'];

/** How to give a board the flash partition that `label` names. Undefined for any other label. */
export function advisePartition(label: string, image: ImageBuild): string | undefined {
  if (!label.endsWith('_partition')) return undefined;
  const nodes = image.sourceNodes();
  const flash = chosenNode(nodes, 'zephyr,flash');
  const node = `${flash ? phandleOf(flash) : '&flash0'} { partitions { compatible = "fixed-partitions"; #address-cells = <1>; #size-cells = <1>; ${label}: partition@OFFSET { reg = <OFFSET SIZE>; }; }; };`;
  const overlay = image.userFile('overlay');
  if (!MCUBOOT_PARTITIONS.includes(label))
    return `This board has no ${label}. Add to ${overlay}, on whole flash sectors that the image does not use: ${node}`;
  const missing = MCUBOOT_PARTITIONS.filter((name) => !referredNode(nodes, name));
  const where =
    image.otherImage === 'mcuboot'
      ? `${overlay}, with / { chosen { zephyr,code-partition = &boot_partition; }; }; and the same to app.overlay, which chooses &slot0_partition`
      : overlay;
  return `MCUboot needs flash partitions that this board lacks: ${missing.join(', ')}. Each takes whole sectors, and the slots are of one size. Write each as in ${node} Add them to ${where}.`;
}
