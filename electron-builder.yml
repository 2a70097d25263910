appId: io.catwalk.workbench
productName: Catwalk
icon: resources/icon.png

files:
  - out
  - resources
  - '!resources/ruby'
  - LICENSE
  - NOTICE.md

# Worker threads load their modules, WebAssembly and fonts as plain files, which an archive would hide.
asar: false
# Nothing that is shipped is native code.
npmRebuild: false

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  category: Development
mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
  # Without this, a folder cannot be dropped on the Dock's icon or listed among its recent items.
  extendInfo:
    CFBundleDocumentTypes:
      - CFBundleTypeName: Folder
        CFBundleTypeRole: Editor
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder]
win:
  target: [nsis, zip]

publish: null
