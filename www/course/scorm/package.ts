// A SCORM 1.2 package: the page as its one lesson, and a manifest.
import { strToU8, zipSync } from "fflate";
import { escaped } from "../../ui/templates.ts";
import { type Bytes, checksum } from "../../wasm.ts";

function manifest(id: string, title: string): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="clusterpad-${checksum(id + title)}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${escaped(title)}</title>
      <item identifier="lesson" identifierref="page" isvisible="true"><title>${escaped(title)}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html"><file href="index.html"/></resource>
  </resources>
</manifest>
`;
}

export function scormPackage(id: string, title: string, page: string): Bytes {
  return zipSync({ "imsmanifest.xml": strToU8(manifest(id, title)), "index.html": strToU8(page) }) as Bytes;
}
